"""The moves of both games. All are immutable and hashable, so every room shares the same ones."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from cardhall.engine import Move
from cardhall.games.gems.colors import KINDS, Counts, check_count

Count = Annotated[int, Meta(ge=0)]
Tier = Annotated[int, Meta(ge=1, le=3)]


class Handful(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, repr_omit_defaults=True):
    """So many gems of each kind."""

    B: Count = 0
    W: Count = 0
    G: Count = 0
    R: Count = 0
    Y: Count = 0
    wild: Count = 0

    def __post_init__(self) -> None:
        # msgspec checks what it decodes, but not what a program builds.
        for count in astuple(self):
            if type(count) is not int or count < 0:
                for kind in KINDS:
                    check_count(kind, getattr(self, kind))

    def counts(self) -> Counts:
        return {kind: count for kind in KINDS if (count := getattr(self, kind))}


class Take(Move, frozen=True):
    """Three different colours, or two of one colour from a pile of four or more."""

    gems: Handful


class Reserve(Move, frozen=True):
    """Sets aside a face-up `card`, or the unseen top card of a `tier`'s deck."""

    card: str | None = None
    tier: Tier | None = None

    def __post_init__(self) -> None:
        if (self.card is None) == (self.tier is None):
            raise ValueError("a reserve names either a `card` or a `tier`")


class Buy(Move, frozen=True):
    """Buys a card. Without `pay`, as few wilds as possible are spent."""

    card: str
    pay: Handful | None = None


class BuyAll(Move, frozen=True):
    """Buys face-up cards in order, each discounting the next: all or none."""

    cards: tuple[str, ...]


class GiveBack(Move, frozen=True):
    """Returns gems to the bank."""

    gems: Handful


class ChooseNoble(Move, frozen=True, tag="noble"):
    """Picks one of several nobles that could come."""

    noble: str


class Pass(Move, frozen=True):
    """Only with no other move."""
