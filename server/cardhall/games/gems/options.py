"""What a host can choose."""

from typing import Annotated

from msgspec import Meta, Struct

from cardhall.engine import Options
from cardhall.games.gems.card import Card
from cardhall.games.gems.card_set import STANDARD_SET, CardSet
from cardhall.games.gems.colors import Color
from cardhall.games.gems.moves import Handful, Tier
from cardhall.games.gems.standard import TARGET

MOST_CARDS = 500
MOST_OF_A_FIGURE = 100
ID_LENGTH = 40

Figure = Annotated[int, Meta(ge=0, le=MOST_OF_A_FIGURE)]
Id = Annotated[str, Meta(min_length=1, max_length=ID_LENGTH)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MOST_CARDS)]


class CustomCard(Struct, frozen=True, forbid_unknown_fields=True):
    """A card of one's own design."""

    id: Id
    tier: Tier
    color: Color
    points: Figure
    cost: dict[Color, Figure]

    def as_card(self) -> Card:
        cost: dict[str, int] = {str(color): count for color, count in self.cost.items()}
        return Card(self.color, cost, id=self.id, tier=self.tier, points=self.points)


class Setup(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A preset position: `decks` by tier, top first; the `nobles`; `gems` and bought `cards` by seat."""

    decks: Annotated[tuple[Ids, ...], Meta(max_length=3)] = ()
    nobles: Ids | None = None
    gems: tuple[Handful, ...] = ()
    cards: tuple[Ids, ...] = ()


class GemOptions(Options, frozen=True, kw_only=True):
    target: Annotated[
        int, Meta(title="Points to win", description="Fewer make a shorter game.", ge=1, le=1_000_000)
    ] = TARGET
    cards: Annotated[
        Annotated[tuple[CustomCard, ...], Meta(min_length=1, max_length=MOST_CARDS)] | None,
        Meta(title="Custom cards", description="Your own cards, in place of the standard 90."),
    ] = None
    setup: Annotated[
        Setup | None, Meta(title="Preset position", description="Decks, nobles and holdings to start from.")
    ] = None

    def card_set(self) -> CardSet:
        return STANDARD_SET if self.cards is None else CardSet(card.as_card() for card in self.cards)


class RushOptions(GemOptions, frozen=True, kw_only=True):
    take_cooldown_ms: Annotated[
        int,
        Meta(
            title="Wait between takes (ms)",
            description="How long a player waits after taking gems before taking more.",
            ge=0,
            le=3_600_000,
        ),
    ] = 3000
    time_limit_s: Annotated[
        float,
        Meta(
            title="Time limit (seconds)", description="When time is up, the most points win.", gt=0, le=86_400
        ),
    ] = 600
