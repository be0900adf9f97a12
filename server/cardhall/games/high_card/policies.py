"""Who gets the pot, and what happens when a player has no card."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from cardhall.cards import Card
from cardhall.engine import BadOptions


class Showdown(Struct, frozen=True):
    """A round's cards by seat, in seat order, and the seats that have a card left."""

    cards: Mapping[int, Card]
    holding: Collection[int]

    def on_top(self) -> list[int]:
        """The seats that show the highest rank."""
        top = max(card.rank for card in self.cards.values())
        return [seat for seat, card in self.cards.items() if card.rank == top]


class Verdict(Struct, frozen=True):
    """One winner takes the pot and the round, several share the pot, and with none it carries.

    If `playoff` names seats, only they flip next. Each must have a card.
    """

    winners: Sequence[int] = ()
    playoff: Sequence[int] = ()


class TiePolicy(Protocol):
    def __call__(self, showdown: Showdown, /) -> Verdict:
        """Decides a round, tied or not."""


class ExhaustionPolicy(Protocol):
    def check_deal(self, hand_sizes: Sequence[int]) -> None:
        """Raises `BadOptions` to refuse a deal. A subclass accepts any, unless it overrides this."""
        return

    def ends_game(self, holding: int, seats: int) -> bool:
        """Asked before each round in which two or more seats are `holding` a card."""


def highest_unique(showdown: Showdown) -> Verdict:
    shown = Counter(card.rank for card in showdown.cards.values())
    unique = {card.rank: seat for seat, card in showdown.cards.items() if shown[card.rank] == 1}
    return Verdict([unique[max(unique)]] if unique else [])


def carry(showdown: Showdown) -> Verdict:
    top = showdown.on_top()
    return Verdict(top if len(top) == 1 else [])


def split(showdown: Showdown) -> Verdict:
    return Verdict(showdown.on_top())


def playoff(showdown: Showdown) -> Verdict:
    top = showdown.on_top()
    if len(top) > 1:
        top = [seat for seat in top if seat in showdown.holding]
    return Verdict(top) if len(top) == 1 else Verdict(playoff=top)


class Eliminate(ExhaustionPolicy):
    def ends_game(self, holding: int, seats: int) -> bool:
        return False


class End(ExhaustionPolicy):
    def ends_game(self, holding: int, seats: int) -> bool:
        return holding < seats


class Refuse(End):
    def check_deal(self, hand_sizes: Sequence[int]) -> None:
        if min(hand_sizes) < max(hand_sizes):
            raise BadOptions(
                f"The deal is uneven: {len(hand_sizes)} players would hold from {min(hand_sizes)} to "
                f"{max(hand_sizes)} cards. Change the players or the deck, or set `exhaustion` to `end`."
            )


TIE_POLICIES: Mapping[str, TiePolicy] = {
    "highest_unique": highest_unique,
    "carry": carry,
    "split": split,
    "playoff": playoff,
}
EXHAUSTION_POLICIES: Mapping[str, ExhaustionPolicy] = {
    "eliminate": Eliminate(),
    "end": End(),
    "refuse": Refuse(),
}
