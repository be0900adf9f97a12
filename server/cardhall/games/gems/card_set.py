"""The cards that a game is played with."""

from collections.abc import Iterable
from typing import Any

from cardhall.games.gems.card import Card
from cardhall.games.gems.moves import Buy, Reserve
from cardhall.games.gems.pricing import as_bits
from cardhall.games.gems.standard import CARDS


class CardSet:
    """Cards by id, each with its moves made in advance. It never changes, so copies of a game share it."""

    __slots__ = ("by_id", "offers", "reserve")

    def __init__(self, cards: Iterable[Card]) -> None:
        self.by_id = {card.id: card for card in cards}
        self.offers = {card.id: (as_bits(card.cost), Buy(card.id)) for card in self.by_id.values()}
        self.reserve = {card: Reserve(card) for card in self.by_id}

    def __eq__(self, other: object) -> bool:
        return self.by_id == other.by_id if isinstance(other, CardSet) else NotImplemented

    def __reduce__(self) -> str | tuple[Any, ...]:
        return "STANDARD_SET" if self is STANDARD_SET else (CardSet, (list(self.by_id.values()),))


STANDARD_SET = CardSet(CARDS)
