"""The `deck` and `setup` options that the playing-card games share."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from cardhall.cards import STANDARD_CARDS, Card, Deck, Shuffler
from cardhall.engine import BadOptions, Options

MOST_CARDS = 10_000

Cards = Annotated[tuple[Card, ...], Meta(max_length=MOST_CARDS)]


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    """The hands by seat, top card first, in place of the deal."""

    hands: Annotated[tuple[Cards, ...], Meta(max_length=MOST_CARDS)]


class DeckOptions(Options, frozen=True, kw_only=True):
    deck: Annotated[
        Cards | None,
        Meta(
            title="Custom deck", description="Your own cards, in place of the standard 52. Repeats are fine."
        ),
    ] = None
    setup: Annotated[
        Setup | None, Meta(title="Preset hands", description="Hands to start from, in place of the deal.")
    ] = None

    def cards(self) -> tuple[Card, ...]:
        return STANDARD_CARDS if self.deck is None else self.deck

    def preset_hands(self) -> list[list[Card]] | None:
        return None if self.setup is None else [list(hand) for hand in self.setup.hands]

    def check_hands(self, seats: int) -> None:
        """Raises `BadOptions` unless preset hands, if there are any, are one to a seat."""
        if self.setup is None:
            return
        if len(self.setup.hands) != seats:
            raise BadOptions(
                f"`setup.hands` needs a hand for each of {seats} seats, not {len(self.setup.hands)}."
            )
        if sum(map(len, self.setup.hands)) > MOST_CARDS:
            raise BadOptions(f"`setup.hands` may hold {MOST_CARDS} cards in all.")

    def undealt(self) -> list[Card]:
        """The deck without the preset hands' cards."""
        return without(self.cards(), (card for hand in self.preset_hands() or () for card in hand))

    def shuffled(self, rng: Shuffler) -> Deck[Card]:
        deck = Deck(self.undealt())
        deck.shuffle(rng)
        return deck


def without(cards: Iterable[Card], taken: Iterable[Card]) -> list[Card]:
    """The cards, less one copy for each that is taken."""
    return list((Counter(cards) - Counter(taken)).elements())
