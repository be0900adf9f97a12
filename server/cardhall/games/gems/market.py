"""Cards and nobles leaving the middle of the table."""

from collections.abc import Iterable
from typing import Any

from cardhall.engine import IllegalMove
from cardhall.games.gems.card import Card
from cardhall.games.gems.colors import WILD
from cardhall.games.gems.events import NobleCame, Refill
from cardhall.games.gems.moves import Buy
from cardhall.games.gems.pricing import as_bits, covers
from cardhall.games.gems.standard import NOBLES
from cardhall.games.gems.state import Holdings, Position

_FEWEST_CARDS_FOR_A_NOBLE = min(sum(count for _, count in noble.demands) for noble in NOBLES.values())


def face_up_card(state: Position[Any], card_id: str) -> Card:
    card = state.card_set.by_id.get(card_id)
    if card is None or card_id not in state.market[card.tier - 1]:
        # One answer whether the card is gone, hidden or unknown, so that asking tells nothing.
        raise IllegalMove("That card is not available.", "card_unavailable")
    return card


def legal_buys(state: Position[Any], player: Holdings, on_offer: Iterable[str]) -> list[Buy]:
    offers, wilds = state.card_set.offers, player.gems[WILD]
    beyond_means = ~as_bits(player.gems, player.discounts)
    buys = []
    for card in on_offer:
        cost, buy = offers[card]
        if (cost & beyond_means).bit_count() <= wilds:
            buys.append(buy)
    return buys


def refill(state: Position[Any], card: Card) -> Refill:
    """Deals a new card, if there is one, in place of a face-up card."""
    row, deck = state.market[card.tier - 1], state.decks[card.tier - 1]
    slot = row.index(card.id)
    row[slot] = deck.pop() if deck else None
    return {"type": "refill", "tier": card.tier, "slot": slot, "card": row[slot]}


def willing_nobles(state: Position[Any], player: Holdings) -> list[str]:
    if len(player.cards) < _FEWEST_CARDS_FOR_A_NOBLE:
        return []
    return [noble for noble in state.nobles if covers(NOBLES[noble].demands, player.discounts)]


def receive_noble(state: Position[Any], player: Holdings, noble: str) -> NobleCame:
    state.nobles.remove(noble)
    player.nobles.append(noble)
    player.points += NOBLES[noble].points
    return {"type": "noble", "noble": noble}
