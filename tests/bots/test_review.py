"""Reviews: what is called a mistake, and what luck."""

import json
import subprocess
import sys
from random import Random

import pytest

import cardhall.bots.review
from cardhall.bots import review_search
from cardhall.bots.review import reviewing
from cardhall.engine import Move, Options, Outcome, Refusal, Registry, Rules
from cardhall.engine.record_files import read_record
from cardhall.testing import LocalRoom
from tests.bots.test_ismcts import GOOFSPIEL
from tests.games.gems.positions import buy, match_point, take


async def played(game, moves, **settings):
    """The record of those moves, each by whoever is to act. A tuple is a command, with its sender."""
    async with LocalRoom(game, **settings) as room:
        await room.start()
        for move in moves:
            if isinstance(move, tuple):
                result = await room.send(*move[:2], **dict(move[2:]))
            else:
                result = await room.move(room.names[(await room.state())["to_act"][0]], move)
            assert result["ok"], result
        return json.dumps(await room.record()).encode()


async def reviewed(game, moves, **settings):
    *progress, review = reviewing(read_record(await played(game, moves, **settings)), Registry([game]))
    assert [news.done for news in progress] == list(range(len(review.points) - 1))
    return review


async def test_a_planted_blunder_is_found_with_the_move_that_would_have_won():
    review = await reviewed("gems", [take("BWR"), buy("c24")], options=match_point())
    [blunder] = review.mistakes
    assert (blunder.seat, blunder.before, blunder.seq) == (0, 3, 4)
    assert (blunder.better.move, blunder.played.words) == (buy("c55"), "Take 1 blue, 1 white and 1 red")
    assert blunder.better.words == "Buy the green card worth 2 points, first in tier 2"
    assert blunder.cost > 0.9
    assert (review.luck, [seat.mistakes for seat in review.seats]) == ([], [1, 0])


async def test_a_draw_that_turns_the_game_is_luck_and_the_move_is_judged_as_if_it_had_not_come():
    usual = await reviewed("gems", [buy("c55"), buy("c24")], options=match_point())
    unlucky = await reviewed("gems", [buy("c55"), buy("c61")], options=match_point("c61"))
    assert (usual.points[-1].chances, unlucky.points[-1].chances) == ([1, 0], [0, 1])
    assert usual.points[0] == unlucky.points[0]
    # One of the 26 unseen cards of that tier loses.
    assert usual.points[0].chances[0] == pytest.approx(25 / 26, abs=0.01)
    assert (usual.mistakes, unlucky.mistakes, usual.luck) == ([], [], [])
    [swing] = unlucky.luck
    assert (swing.seq, swing.change[0]) == (4, pytest.approx(-25 / 26, abs=0.01))
    assert [(seat.lost, seat.luck) for seat in unlucky.seats] == [(0, swing.change[0]), (0, swing.change[1])]


def play(card):
    return {"type": "play", "card": card}


DUEL = {"options": {"setup": {"hands": [["KS", "5H", "2C"], ["QD", "9S", "3C"]]}}}
# East ducks the five, which the nine would have taken.
THROWN_AWAY = [play(card) for card in ("KS", "QD", "5H", "3C", "2C", "9S")]


async def test_duel_is_judged_exactly_and_has_no_luck():
    review = await reviewed("duel", THROWN_AWAY, **DUEL)
    [mistake] = review.mistakes
    assert (mistake.seat, mistake.cost, mistake.played.words) == (1, 1, "Play 3♣")
    assert (mistake.better.words, mistake.better.picks) == ("Play 9♠", ["9S"])
    assert [point.chances[0] for point in review.points] == [0, 0, 0, 0, 1, 1, 1]
    assert (review.luck, [seat.moves for seat in review.seats]) == ([], [2, 2])


async def test_a_move_that_was_taken_back_is_left_out_and_a_resignation_is_no_luck():
    again = [("East", "take_back"), ("North", "answer_take_back", ("agree", True)), play("9S")]
    review = await reviewed("duel", [*THROWN_AWAY[:4], *again, ("East", "resign")], **DUEL)
    assert (review.mistakes, review.luck) == ([], [])
    assert [point.chances[0] for point in review.points] == [0, 0, 0, 0, 1]


async def test_a_game_with_no_review_or_no_moves_says_so():
    with pytest.raises(Refusal, match="no review for Gems as it was played"):
        await reviewed("gems", [take("BWR"), ("East", "resign")], options={"target": 5})
    with pytest.raises(Refusal, match="No move was made"):
        await reviewed("duel", [("East", "resign")])


class Pick(Move, frozen=True):
    count: int


class Nim(Rules[dict, Pick, Options]):
    """Whoever takes the last of seven counters wins."""

    id, title = "nim", "Nim"

    def setup(self, seats, options, rng):
        return {"left": 7, "turn": 0}

    def to_act(self, state):
        return [state["turn"]]

    def legal(self, state, seat):
        return [Pick(count) for count in (1, 2) if count <= state["left"]]

    def apply(self, state, seat, move, context):
        state.update(left=state["left"] - move.count, turn=1 - seat)
        return {"type": "pick", "count": move.count}

    def view(self, state):
        return dict(state)

    def outcome(self, state):
        return None if state["left"] else Outcome.ranked([state["turn"], 1 - state["turn"]], "last")

    def redeal(self, seen, rng):
        return dict(seen["view"])


class Guessing(Nim):
    """The same moves, but a coin that nobody sees decides."""

    id = "guessing"

    def setup(self, seats, options, rng):
        return super().setup(seats, options, rng) | {"coin": 0}

    def view(self, state):
        return {"left": state["left"], "turn": state["turn"]}

    def outcome(self, state):
        return super().outcome(state | {"turn": state["turn"] ^ state["coin"]})

    def redeal(self, seen, rng: Random):
        return seen["view"] | {"coin": rng.randrange(2)}


def picks(*counts):
    return [{"type": "pick", "count": count} for count in counts]


async def test_the_general_search_reviews_a_game_that_has_only_redeal():
    review = await reviewed(Nim, picks(2, 2, 1, 2))
    [mistake] = review.mistakes
    assert (mistake.seq, mistake.better.words) == (4, "Pick 1")
    assert mistake.cost > 0.8
    assert review.luck == []


async def test_where_no_move_matters_the_searchs_noise_is_not_shown_and_the_coin_is_luck():
    review = await reviewed(Guessing, picks(1, 1, 1, 1, 1, 1, 1))
    assert [seat.lost for seat in review.seats] == [0, 0]
    assert [swing.seq for swing in review.luck] == [10]


async def test_a_sealed_bid_that_turns_up_no_card_is_never_luck(monkeypatch):
    monkeypatch.setattr(review_search, "_MOST_TRIALS", 40)
    monkeypatch.setattr(review_search, "_ITERATIONS", 20)
    monkeypatch.setattr(cardhall.bots.review, "_SURE", 0)
    async with LocalRoom(GOOFSPIEL, seed="sealed") as room:
        await room.start()
        for name in ["North", "East"] * 3:
            await room.move(name, (await room.state(name))["legal"][-(name == "North")])
        await room.send("East", "resign")
        *_, review = reviewing(read_record(json.dumps(await room.record()).encode()), Registry([GOOFSPIEL]))
    assert review.luck
    assert {swing.seq for swing in review.luck} <= {5, 7}


async def test_the_command_prints_it(tmp_path):
    (file := tmp_path / "duel.json").write_bytes(await played("duel", THROWN_AWAY, **DUEL))
    done = subprocess.run([sys.executable, "-m", "cardhall", "review", file], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Move 4, by East, cost 100.\n    Played: Play 3♣ (0%)\n    Better: Play 9♠ (100%)" in done.stdout
