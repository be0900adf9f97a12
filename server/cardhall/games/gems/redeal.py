"""Guessing a whole position from what one seat sees."""

from random import Random
from typing import Any

from msgspec import convert

from cardhall.engine import SeatState
from cardhall.games.gems.card import TIERS
from cardhall.games.gems.options import GemOptions
from cardhall.games.gems.state import H


def redeal(seen: SeatState, options: GemOptions, rng: Random, holdings: type[H]) -> dict[str, Any]:
    """The fields of a `Position`, with unseen cards shuffled into the decks and rivals' blind reserves."""
    view, card_set, mine = seen["view"], options.card_set(), seen["private"]["reserved"]
    players = [convert(player, holdings) for player in view["players"]]
    placed = set(mine).union(*view["market"])
    for player in players:
        placed.update(player.cards, (reserved.card for reserved in player.reserved))
    unseen = [card for card in card_set.by_id.values() if card.id not in placed]
    rng.shuffle(unseen)
    decks = [[card.id for card in unseen if card.tier == tier] for tier in TIERS]
    reserves = [
        list(mine)
        if seat == seen["seat"]
        else [held.card or decks[held.tier - 1].pop() for held in player.reserved]
        for seat, player in enumerate(players)
    ]
    return {
        "card_set": card_set,
        "target": options.target,
        "bank": dict(view["bank"]),
        "market": [list(row) for row in view["market"]],
        "decks": decks,
        "nobles": list(view["nobles"]),
        "players": players,
        "reserves": reserves,
    }
