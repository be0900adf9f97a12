"""A game's return types become its schemas, and `check_game` holds it to them."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict

import pytest
from jsonschema import Draft202012Validator
from msgspec import Struct

from cardhall.cards import Card
from cardhall.engine import find_rules, plain
from cardhall.engine.declared import declared_by
from cardhall.engine.schemas import sent_schema
from cardhall.games.hearts import Hearts
from cardhall.layout import Face
from cardhall.testing import GameFault, check_game

ROOT = Path(__file__).parents[2]
Goofspiel = type(find_rules(ROOT / "examples/goofspiel/goofspiel.py"))
SECTION = (ROOT / "docs/writing-a-game.md").read_text(encoding="utf-8").partition("## Types for clients")[2]
exec(re.search(r"```python\n(.*?)```", SECTION, re.DOTALL)[1], MANUAL := {})
View, Bidden = MANUAL["View"], MANUAL["Bidden"]


class Typed(Goofspiel):
    def view(self, state) -> View:
        return super().view(state)

    def apply(self, state, seat, move, context) -> Bidden:
        return super().apply(state, seat, move, context)


class Passed(TypedDict):
    type: Literal["pass"]


class ForgetsThePoints(Typed):
    def view(self, state) -> View:
        return super().view(state) | {"points": [None] * len(state.points)}


class NamesTheWinner(Typed):
    def apply(self, state, seat, move, context) -> Passed | Bidden:
        return super().apply(state, seat, move, context)

    def show(self, state):
        return super().show(state) | {"winner": "North"}


class PromisesAList(Typed):
    def private(self, state, seat) -> list[Card]:
        return super().private(state, seat)


def test_the_manuals_types_fit_goofspiel():
    check_game(Typed, 2)
    assert declared_by(Typed).view["required"] == ["played", "points", "prize"]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (ForgetsThePoints, r"`view` gives .* at \['points'\]\[0\]: null is not of type"),
        (NamesTheWinner, r"`apply` or `expire` gives .* at \['steps'\]\[0\]\['winner'\]"),
        (PromisesAList, '`private` gives .* at the top: .* not of type "array"'),
    ],
)
def test_the_check_names_what_does_not_fit(rules, words):
    with pytest.raises(GameFault, match=f"wrong_type: What {words}"):
        check_game(rules, 1)


def test_a_hook_that_says_nothing_or_what_cannot_be_looked_up_allows_anything():
    class Vague(Hearts):
        def apply(self, state, seat, move, context): ...

        def view(self, state) -> "Missing": ...  # noqa: F821

        def private(self, state: "Missing", seat) -> "list[Card]": ...  # noqa: F821

    view, private, events = declared_by(Vague)
    assert (view, private["type"], events) == ({}, "array", {"type": "object"})


class Token:
    def to_wire(self):
        return 7


class Tree(Struct):
    branches: list["Tree"] = []


class Slot(Struct, tag=True, rename="camel"):
    top_card: Card | Face | None = None


@dataclass
class Board:
    slots: dict[str, tuple[int, Slot]]
    token: Token
    ace: Card = Card.parse("AS")  # noqa: RUF009


class Later(TypedDict):
    shown: "Card | Face"
    more: "NotRequired[list[Later]]"


@pytest.mark.parametrize(
    ("kind", "fitting", "wrong"),
    [
        (Tree, Tree([Tree()]), {"branches": [{}]}),
        (Slot, Slot(Face("1", "One")), {"type": "Slot", "topCard": "king"}),
        (Board, Board({"a": (1, Slot())}, Token()), {"slots": {"a": [1]}, "token": 7, "ace": "AS"}),
        (Later, {"shown": "KS", "more": [{"shown": "2C"}]}, {"shown": "KS", "more": [{}]}),
        (dict[str, Any] | list[Card] | None, None, ["10h"]),
    ],
)
def test_whatever_can_be_sent_can_be_described(kind, fitting, wrong):
    schema = plain(sent_schema(kind))
    Draft202012Validator.check_schema(schema)
    assert [Draft202012Validator(schema).is_valid(value) for value in (plain(fitting), wrong)] == [
        True,
        False,
    ]
