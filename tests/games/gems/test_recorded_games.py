"""Games played in other programs. Their data has no licence to be copied, so it lies beside the checkout."""

import csv
import json
import re
from pathlib import Path

import pytest

from cardhall.games.gems import Gems
from tests.games.gems.positions import refused, started

DATA = Path(__file__).resolve().parents[4] / "shared" / "data"

pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="outside data: ../shared/data is absent")


def read_games(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def play_turns(record, turns):
    game = started(
        seats=record["players"], nobles=record["nobles"], decks=[record["decks"][n] for n in "123"]
    )
    for number, turn in enumerate(turns):
        seat = number % game.seats
        for move in moves_of(turn):
            if move["type"] != "noble" or game.state.phase == "noble":
                game.play(seat, move)
        assert "noble" not in turn or game.state.players[seat].nobles[-1] == turn["noble"]
    return game


def moves_of(turn):
    yield {key: value for key, value in turn.items() if key not in ("give_back", "noble")}
    if turn.get("give_back"):
        yield {"type": "give_back", "gems": turn["give_back"]}
    if "noble" in turn:
        yield {"type": "noble", "noble": turn["noble"]}


def test_all_200_recorded_games_end_with_their_points_and_winners():
    records = read_games("recorded-games.jsonl")
    assert len(records) == 200
    for record in records:
        outcome = play_turns(record, record["moves"]).outcome
        assert outcome, record["source"]
        assert (outcome.scores, outcome.winners) == (record["points"], record["winners"]), record["source"]


WORDS_FOR_THE_BROKEN_RULE = {
    "voluntary short take": "three different colours|so few colours",
    "gave back more than the excess": "give back exactly|only when you hold more",
    "pass with a legal move": "may pass only",
    "wrong payment": "costs you|short of",
}


def test_all_15_illegal_games_are_refused_at_the_move_that_breaks_the_rule():
    records = read_games("illegal-games.jsonl")
    assert len(records) == 15
    for record in records:
        *turns, last_turn = record["moves"]
        game = play_turns(record, turns)
        *allowed, breaking = moves_of(last_turn)
        for move in allowed:
            game.play(game.to_act[0], move)
        message = refused(game, game.to_act[0], breaking).message
        assert re.search(WORDS_FOR_THE_BROKEN_RULE[record["last_move_breaks"]], message), record["source"]


@pytest.mark.parametrize(
    ("part", "fields"), [("cards", ("id", "tier", "color", "points")), ("nobles", ("id", "points"))]
)
def test_our_figures_agree_with_the_published_ones(part, fields):
    ours = [
        {field: str(item[field]) for field in fields}
        | {color: str(item["cost"].get(color, 0)) for color in "BWGRY"}
        for item in Gems().catalog()[part]
    ]
    assert ours == list(csv.DictReader((DATA / f"{part}.csv").read_text().splitlines()))
