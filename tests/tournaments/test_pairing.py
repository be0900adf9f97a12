"""Pairing, for fields and tables of every size."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from cardhall.protocol import limits
from cardhall.tournaments.meetings import Meetings
from cardhall.tournaments.pairing import RoundRobin, swiss
from cardhall.tournaments.plan import Shape

DUEL = Shape([0, 1])
FOUR = Shape([0, 1, 2, 3])
ROTATING = Shape([0, 1, 0, 1], partners="rotating")
SHAPES = {
    "head to head": DUEL,
    "exactly four": FOUR,
    "two to four": Shape([0, 1, 2, 3], smaller=[2, 3]),
    "three to seven": Shape([*range(7)], smaller=[3, 4, 5, 6]),
    "fixed pairs": Shape([0, 1, 0, 1], partners="fixed"),
    "three fixed pairs": Shape([0, 1, 2, 0, 1, 2], partners="fixed"),
    "rotating pairs": ROTATING,
    "rotating threes": Shape([0, 1, 0, 1, 0, 1], partners="rotating"),
    "one against two": Shape([0, 1, 1], partners="rotating"),
    "all on one side": Shape([0, 0, 0], partners="rotating"),
}


def done(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def note(pairing, shape, field, past):
    """Checks what holds of every round."""
    assert sorted(chain(pairing.byes, *map(set, pairing.tables))) == sorted(field)
    for table in pairing.tables:
        assert len(table) in (len(shape.teams), *shape.smaller)
        if shape.partners == "fixed":
            assert [len({table[seat] for seat in side}) for side in shape.sides] == [1] * len(shape.sides)
        past.note_table(table, shape.teams_at(len(table)))
    past.byes.update(pairing.byes)


def round_robin(shape, field, cycles=1, past=None):
    past, rounds = past or Meetings(), []
    while (schedule := RoundRobin(shape, field, (), cycles, past)).rounds_left:
        rounds.append(done(schedule.pair()))
        note(rounds[-1], shape, field, past)
        assert len(rounds) <= limits.TOURNAMENT_ROUNDS
    return rounds, past


def swiss_rounds(shape, size, rounds, rng):
    past, points = Meetings(), Counter(dict.fromkeys(range(size), 0))
    for _ in range(rounds):
        ranked = [entrant for entrant, _ in points.most_common()]
        note(pairing := done(swiss(shape, ranked, points, past)), shape, ranked, past)
        yield pairing, points, past
        points.update([*pairing.byes, *map(rng.choice, pairing.tables)])


def spread(counts):
    return max(counts := list(counts)) - min(counts)


@pytest.mark.parametrize("cycles", [1, 2])
def test_head_to_head_everyone_meets_everyone_in_the_fewest_rounds_and_seats_even_out(cycles):
    for size in (*range(2, 14), 20):
        expected = RoundRobin(DUEL, range(size), (), cycles, Meetings()).rounds_left
        rounds, past = round_robin(DUEL, range(size), cycles)
        assert len(rounds) == expected == cycles * (size - 1 + size % 2)
        games = Counter(tuple(table) for each in rounds for table in each.tables)
        assert {games[pair] + games[pair[::-1]] for pair in combinations(range(size), 2)} == {cycles}
        assert set(games.values()) == {1}
        assert (
            max(abs(seats.count(0) - seats.count(1)) for seats in past.seats.values()) <= (2, 0)[cycles - 1]
        )


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_round_robin_ends_with_everyone_having_met_and_byes_shared_out(shape):
    for size in range(shape.fewest, 14):
        _, past = round_robin(shape, range(size))
        met = past.partnered if shape.draws_partners else past.shared
        assert all(met[one][other] for one, other in combinations(range(size), 2))
        assert spread(past.byes[each] for each in range(size)) <= 1


@pytest.mark.parametrize(("size", "rounds"), [(4, 3), (5, 5), (8, 7), (12, 11)])
def test_rotating_partners_take_no_more_rounds_than_they_must(size, rounds):
    assert len(round_robin(ROTATING, range(size))[0]) == rounds


def test_a_late_entrant_plays_at_once_and_meets_everyone_with_no_game_repeated():
    for size in range(3, 10):
        past = Meetings()
        for _ in range(2):
            note(done(RoundRobin(DUEL, range(size), (), 1, past).pair()), DUEL, range(size), past)
        rounds, _ = round_robin(DUEL, range(size + 1), past=past)
        assert size not in rounds[0].byes
        assert len(rounds) <= size + 1
        assert {past.shared[one][other] for one, other in combinations(range(size + 1), 2)} == {1}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_swiss_seats_everyone_who_can_be_and_shares_out_byes(shape):
    for size in range(shape.fewest, 16):
        for pairing, _, past in swiss_rounds(shape, size, 4, Random(size)):
            assert len(pairing.byes) < shape.fewest
            assert spread(past.byes[each] for each in range(size)) <= 1


def test_a_swiss_has_no_rematch_for_half_the_rounds_of_a_round_robin():
    for size in (*range(2, 18), 30):
        *_, (_, _, past) = swiss_rounds(DUEL, size, size // 2, Random(size))
        assert {times for met in past.shared.values() for times in met.values()} <= {0, 1}


def test_a_swiss_of_64_pairs_equal_points_and_finds_one_winner_in_six_rounds():
    for pairing, points, past in swiss_rounds(DUEL, 64, 6, Random(1)):
        assert all(points[one] == points[other] for one, other in pairing.tables)
        assert max(abs(seats.count(0) - seats.count(1)) for seats in past.seats.values()) <= 2
    assert Counter(points.values())[6] == 1


def test_at_one_table_everyone_has_each_seat_once():
    for seats in (3, 4, 6):
        _, past = round_robin(Shape([*range(seats)]), range(seats), cycles=seats)
        assert [sorted(had) for had in past.seats.values()] == [[*range(seats)]] * seats


def test_tables_are_evened_out_where_the_game_allows():
    assert [SHAPES["two to four"].tables_for(size) for size in (2, 5, 6, 9)] == [
        [2],
        [3, 2],
        [3, 3],
        [3, 3, 3],
    ]
    assert [FOUR.tables_for(size) for size in (3, 7, 9)] == [[], [4], [4, 4]]
