"""A face-down pile of any kind of card."""

from collections import deque
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, Generic, TypeVar, overload

from cardhall.cards.card import STANDARD_CARDS, Card
from cardhall.cards.hand import Hand
from cardhall.cards.shuffle import Shuffler

C = TypeVar("C")


class EmptyDeck(LookupError):
    """More cards were asked for than the deck holds."""


class Deck(Generic[C]):
    """Cards in order, top first: the standard 52 unless others are given."""

    @overload
    def __init__(self: "Deck[Card]") -> None: ...
    @overload
    def __init__(self, cards: Iterable[C]) -> None: ...
    def __init__(self, cards: Iterable[Any] = STANDARD_CARDS) -> None:
        self._cards: deque[C] = deque(cards)

    @property
    def cards(self) -> list[C]:
        """A copy, top first."""
        return list(self._cards)

    def shuffle(self, rng: Shuffler | Random) -> None:
        cards = self.cards
        rng.shuffle(cards)
        self._cards = deque(cards)

    def draw(self) -> C:
        if not self._cards:
            raise EmptyDeck("The deck has no card left.")
        return self._cards.popleft()

    @overload
    def deal(self) -> C: ...
    @overload
    def deal(self, players: int, each: int | None = None) -> list[Hand[C]]: ...
    def deal(self, players: int | None = None, each: int | None = None) -> C | list[Hand[C]]:
        """Deals a card at a time from the first hand: `each` to every player, or else the whole deck.

        With no arguments it deals the top card alone.
        """
        if players is None:
            return self.draw()
        if players < 1 or (each is not None and each < 0):
            raise ValueError("A deal needs at least one player, and zero or more cards each.")
        count = len(self) if each is None else players * each
        if count > len(self):
            raise EmptyDeck(f"The deal needs {count} cards, and the deck has {len(self)}.")
        dealt = [self._cards.popleft() for _ in range(count)]
        return [Hand(dealt[seat::players]) for seat in range(players)]

    def put_under(self, cards: Iterable[C]) -> None:
        self._cards.extend(cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[C]:
        return iter(self._cards)

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Deck) else NotImplemented

    def __repr__(self) -> str:
        return f"Deck({self.cards!r})"
