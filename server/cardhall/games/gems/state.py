"""A position. Cards and nobles are held by id, so the public parts are sent just as they are."""

from copy import copy
from typing import Generic, Literal, Self, TypedDict, TypeVar

from msgspec import Struct

from cardhall.games.gems.card import Card
from cardhall.games.gems.card_set import CardSet
from cardhall.games.gems.colors import Counts

GEM_LIMIT = 10
RESERVE_LIMIT = 3
MAX_ROUNDS = 200

Phase = Literal["turn", "give_back", "noble"]
Market = list[list[str | None]]


class Reserved(Struct, frozen=True):
    """A reserved card as rivals see it: `card` is None if it was taken blind."""

    tier: int
    card: str | None


class Holdings(Struct):
    """What lies in front of one player. All of it is public."""

    gems: Counts
    discounts: Counts
    cards: list[str] = []
    reserved: list[Reserved] = []
    nobles: list[str] = []
    points: int = 0

    def add(self, card: Card) -> None:
        self.cards.append(card.id)
        self.discounts[card.color] += 1
        self.points += card.points

    def copy(self) -> Self:
        twin = copy(self)
        twin.gems, twin.discounts = self.gems.copy(), self.discounts.copy()
        twin.cards, twin.reserved, twin.nobles = self.cards[:], self.reserved[:], self.nobles[:]
        return twin


class RushHoldings(Holdings):
    ready_at: int = 0


H = TypeVar("H", bound=Holdings)


class Position(Struct, Generic[H], kw_only=True):
    """What both games have. Only `decks` and `reserves` hold secrets."""

    card_set: CardSet
    target: int
    bank: Counts
    market: Market
    decks: list[list[str]]
    """By tier, with the top card last."""
    nobles: list[str]
    players: list[H]
    reserves: list[list[str]]
    """By seat, the cards behind that player's `reserved`, in the same order."""
    ended_by: str | None = None

    def copy(self) -> Self:
        twin = copy(self)
        twin.bank, twin.nobles = self.bank.copy(), self.nobles[:]
        twin.market = [row[:] for row in self.market]
        twin.decks = [deck[:] for deck in self.decks]
        twin.players = [player.copy() for player in self.players]
        twin.reserves = [reserve[:] for reserve in self.reserves]
        return twin

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def face_up(self) -> list[str]:
        return [card for row in self.market for card in row if card]

    def target_reached(self) -> bool:
        return any(player.points >= self.target for player in self.players)


class GemsState(Position[Holdings], kw_only=True):
    phase: Phase = "turn"
    turn: int = 0
    round: int = 1
    last_round: bool = False
    passes_in_a_row: int = 0
    just_taken: Counts = {}


class RushState(Position[RushHoldings], kw_only=True):
    take_cooldown_ms: int
    ends_at: int


class View(Struct, Generic[H]):
    phase: Phase
    bank: Counts
    market: Market
    decks: list[int]
    nobles: list[str]
    players: list[H]


class GemsView(View[Holdings]):
    round: int
    turn: int
    last_round: bool


class Own(TypedDict):
    reserved: list[str]
