"""The options and the dealing of a game of several deals."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from msgspec import Meta, Struct

from cardhall.cards import Card, Shuffler
from cardhall.engine import BadOptions, Options

_Cards = Annotated[tuple[Card, ...], Meta(max_length=500)]


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    """The first deal: whole hands by seat, and the top of the stock. Cards left out follow, shuffled."""

    hands: Annotated[tuple[_Cards, ...], Meta(max_length=64)] = ()
    stock: _Cards = ()


class DealOptions(Options, frozen=True, kw_only=True):
    deals: Annotated[
        Annotated[int, Meta(ge=1, le=200)] | None,
        Meta(title="Deals", description="Ends the game after so many deals, if it has not ended before."),
    ] = None
    setup: Annotated[Setup | None, Meta(title="Preset deal", description="The cards of the first deal.")] = (
        None
    )


class NewDeal(TypedDict):
    """The step of an event with which the next deal begins."""

    type: Literal["deal"]
    number: int
    dealer: int


def check_setup(setup: Setup | None, pack: Sequence[Card], seats: int, each: int) -> None:
    """Raises `BadOptions` unless the first deal can be made so."""
    setup = setup or Setup()
    if setup.hands and [len(hand) for hand in setup.hands] != [each] * seats:
        raise BadOptions(f"`setup.hands` needs a hand of {each} cards for each of {seats} seats.")
    if extra := Counter(_placed(setup)) - Counter(pack):
        raise BadOptions(f"`setup` has {min(extra)} more often than the pack does.")
    if seats * each + len(setup.stock) > len(pack):
        raise BadOptions(f"The pack has {len(pack)} cards, which is too few for this deal.")


def deal_out(
    pack: Sequence[Card], seats: int, each: int, rng: Shuffler, setup: Setup | None = None
) -> tuple[list[list[Card]], list[Card]]:
    """Shuffles, and gives the hands by seat and the stock, top first."""
    setup = setup or Setup()
    cards = list((Counter(pack) - Counter(_placed(setup))).elements())
    if cards:
        rng.shuffle(cards)
    dealt = 0 if setup.hands else seats * each
    hands = setup.hands or [cards[seat:dealt:seats] for seat in range(seats)]
    return [list(hand) for hand in hands], [*setup.stock, *cards[dealt:]]


def _placed(setup: Setup) -> list[Card]:
    return [card for cards in (*setup.hands, setup.stock) for card in cards]
