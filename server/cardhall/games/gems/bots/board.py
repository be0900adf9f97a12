"""The table as one seat knows it, in a form that is quick to search. No hidden card is in it."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from cardhall.engine import SeatState
from cardhall.games.gems.bots.packed import LANE, ONE, beyond, pack
from cardhall.games.gems.card import Card
from cardhall.games.gems.colors import WILD
from cardhall.games.gems.standard import CARDS, NOBLES
from cardhall.games.gems.state import RESERVE_LIMIT


class Offer(Struct, frozen=True):
    """A card, with its cost and the discount that it gives both packed."""

    id: str
    cost: int
    discount: int
    points: int


class Hand(Struct, frozen=True):
    gems: int
    wilds: int
    discounts: int
    points: int
    reserved: tuple[Offer, ...]
    free_slots: int
    """How many more cards may be reserved."""

    def held(self) -> int:
        return self.gems % LANE + self.wilds

    def price(self, card: Offer) -> int:
        return beyond(card.cost, self.discounts)

    def lack(self, card: Offer) -> int:
        return beyond(card.cost, self.discounts + self.gems)

    def affords(self, card: Offer) -> bool:
        return beyond(card.cost, self.discounts + self.gems) % LANE <= self.wilds


class Board(Struct, frozen=True):
    hands: tuple[Hand, ...]
    bank: int
    wilds: int
    market: tuple[Offer, ...]
    nobles: tuple[int, ...]
    """Their demands, packed."""
    target: int
    rush: bool

    def offers(self, seat: int) -> tuple[Offer, ...]:
        return self.market + self.hands[seat].reserved


def _offers(cards: Iterable[Card]) -> dict[str, Offer]:
    return {card.id: Offer(card.id, pack(card.demands), ONE[card.color], card.points) for card in cards}


_STANDARD = _offers(CARDS)
NOBLE_DEMANDS = {noble.id: pack(noble.demands) for noble in NOBLES.values()}


def read_board(seen: SeatState) -> Board:
    view, custom = seen["view"], seen["options"].get("cards")
    rush = "ready_at" in view["players"][0]
    market = [card for row in view["market"] for card in row if card]
    reserves = [[held["card"] for held in player["reserved"] if held["card"]] for player in view["players"]]
    reserves[seen["seat"]] = seen["private"]["reserved"]
    known = set(market).union(*reserves)
    cards = _offers(Card(**card) for card in custom if card["id"] in known) if custom else _STANDARD
    return Board(
        tuple(
            _hand(player, tuple(cards[card] for card in reserve), rush)
            for player, reserve in zip(view["players"], reserves, strict=True)
        ),
        pack(view["bank"].items()),
        view["bank"][WILD],
        tuple(cards[card] for card in market),
        tuple(NOBLE_DEMANDS[noble] for noble in view["nobles"]),
        seen["options"]["target"],
        rush,
    )


def _hand(player: Mapping[str, Any], reserved: tuple[Offer, ...], rush: bool) -> Hand:
    gems, discounts = pack(player["gems"].items()), pack(player["discounts"].items())
    free_slots = 0 if rush else RESERVE_LIMIT - len(player["reserved"])
    return Hand(gems, player["gems"][WILD], discounts, player["points"], reserved, free_slots)
