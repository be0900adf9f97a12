"""Short ways to state a position and its moves."""

import copy
from collections import Counter

import pytest

from cardhall.engine import Game, Refusal


def started(game="gems", seats=2, seed="test", options=None, **setup):
    """A game under way. There are no nobles unless some are named."""
    game = Game(game, seats, {"setup": {"nobles": [], **setup}, **(options or {})}, seed)
    game.start()
    return game


def card(id, color="B", cost="", points=0, tier=1):
    return {"id": id, "tier": tier, "color": color, "points": points, "cost": gems(cost)}


def with_cards(*cards, game="gems", seats=2, owned=(), options=None, **setup):
    """A game with only these cards, dealt in order. `owned` gives each seat's discounts, as in "BBW"."""
    hands = [
        [card(f"own{seat}-{n}", color) for n, color in enumerate(colors)] for seat, colors in enumerate(owned)
    ]
    return started(
        game,
        seats,
        options={"cards": [*cards, *(card for hand in hands for card in hand)], **(options or {})},
        decks=[[card["id"] for card in cards if card["tier"] == tier] for tier in (1, 2, 3)],
        cards=[[card["id"] for card in hand] for hand in hands],
        **setup,
    )


def gems(letters):
    """ "BBW*" is two blue, a white and a wild."""
    return dict(Counter("wild" if letter == "*" else letter for letter in letters))


def take(letters):
    return {"type": "take", "gems": gems(letters)}


def give_back(letters):
    return {"type": "give_back", "gems": gems(letters)}


def buy(card, pay=None):
    return {"type": "buy", "card": card} | ({} if pay is None else {"pay": gems(pay)})


def reserve(card_or_tier):
    return {"type": "reserve", "tier" if isinstance(card_or_tier, int) else "card": card_or_tier}


PASS = {"type": "pass"}


def table(game):
    return game.view()["view"]


def player(game, seat=0):
    return table(game)["players"][seat]


def held(game, seat=0):
    return {kind: count for kind, count in player(game, seat)["gems"].items() if count}


def legal(game, seat, kind):
    return [move for move in game.view(seat)["legal"] if move["type"] == kind]


def refused(game, seat, move):
    """The refusal of a move, having checked that it changed nothing."""
    before = copy.deepcopy(game.state)
    with pytest.raises(Refusal) as caught:
        game.play(seat, move)
    assert game.state == before
    return caught.value


def match_point(next_in_tier_2="c44"):
    """Options for 14 points each. North can buy c55 for 2, and East c24 for 1 or a new c61 for 2."""
    return {
        "setup": {
            "cards": [["c74", "c78", "c72", "c01"], ["c82", "c86", "c84"]],
            "gems": [gems("GGGGG"), gems("YYYYY")],
            "nobles": [],
            "decks": [
                ["c24", "c32", "c28", "c36"],
                ["c55", "c52", "c64", "c68", next_in_tier_2],
                ["c71", "c75", "c79", "c83"],
            ],
        }
    }
