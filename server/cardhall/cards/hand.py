"""The cards that one player holds."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

C = TypeVar("C")


class Hand(Generic[C]):
    def __init__(self, cards: Iterable[C] = ()) -> None:
        self._cards = list(cards)

    @property
    def cards(self) -> list[C]:
        """A copy: changing it leaves the hand as it is."""
        return list(self._cards)

    def add(self, card: C) -> None:
        self._cards.append(card)

    def remove(self, card: C) -> None:
        if card not in self._cards:
            raise ValueError(f"{card} is not in this hand.")
        self._cards.remove(card)

    def to_wire(self) -> list[C]:
        return self._cards

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[C]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return card in self._cards

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Hand) else NotImplemented

    def __repr__(self) -> str:
        return f"Hand({self._cards!r})"
