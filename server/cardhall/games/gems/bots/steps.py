"""Whole turns on a `Board`. A card that leaves the market is not replaced, since nobody knows by what."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from cardhall.games.gems.bank import legal_takes
from cardhall.games.gems.bots.board import Board, Hand, Offer
from cardhall.games.gems.bots.packed import LANE, ONE, beyond, pack, unpack
from cardhall.games.gems.colors import COLORS
from cardhall.games.gems.standard import NOBLE_POINTS
from cardhall.games.gems.state import GEM_LIMIT

_ONES = tuple(ONE.values())


class Step(Struct, frozen=True):
    kind: Literal["take", "buy", "reserve"]
    card: Offer | None = None
    taken: int = 0
    returned: int = 0


@lru_cache(maxsize=4096)
def _takes(bank: int) -> list[int]:
    takes = legal_takes(dict(zip(COLORS, unpack(bank), strict=True)))
    return [pack(take.gems.counts().items()) for take in takes]


def spare_gems(hand: Hand, gems: int, count: int, goals: Sequence[Offer]) -> int:
    """The `count` of these gems, or all if fewer, that matter least to the goals. The first matters most."""
    spare, needs = 0, [0]
    for goal in goals:
        needs.append(needs[-1] + hand.price(goal))
    for need in reversed(needs):
        while spare % LANE < count and (surplus := beyond(gems - spare, need)):
            counts = unpack(surplus)
            spare += _ONES[counts.index(max(counts))]
    return spare


def takes(board: Board, seat: int, goals: Sequence[Offer]) -> list[Step]:
    """Each take, with the gems that must go back for it."""
    hand, steps = board.hands[seat], []
    room = GEM_LIMIT - hand.held()
    for taken in _takes(board.bank):
        excess = taken % LANE - room
        returned = spare_gems(hand, hand.gems + taken, excess, goals) if excess > 0 else 0
        # In a rush gems go back first, so returning a colour that is then taken would go round in circles.
        if not board.rush or beyond(returned, taken) == returned:
            steps.append(Step("take", None, taken, returned))
    return steps


def buys(board: Board, seat: int) -> list[Step]:
    return [Step("buy", card) for card in filter(board.hands[seat].affords, board.offers(seat))]


def reserves(board: Board, seat: int, cards: Sequence[Offer], goals: Sequence[Offer]) -> list[Step]:
    """Reserving each of these cards that is in the market."""
    hand = board.hands[seat]
    if not hand.free_slots:
        return []
    returned = spare_gems(hand, hand.gems, 1, goals) if board.wilds and hand.held() == GEM_LIMIT else 0
    return [Step("reserve", card, 0, returned) for card in board.market if card in cards]


def after(board: Board, seat: int, step: Step) -> Board:
    hand, card, market, nobles = board.hands[seat], step.card, board.market, board.nobles
    discounts, points, reserved, free_slots = hand.discounts, hand.points, hand.reserved, hand.free_slots
    gems, wilds = step.taken - step.returned, 0
    if card is not None:
        if card in reserved:
            reserved, free_slots = tuple([other for other in reserved if other is not card]), free_slots + 1
        else:
            market = tuple([other for other in market if other is not card])
        if step.kind == "reserve":
            reserved, free_slots, wilds = (*reserved, card), free_slots - 1, min(1, board.wilds)
        else:
            lack = hand.lack(card)
            gems, wilds = lack - hand.price(card), -(lack % LANE)
            discounts, points = discounts + card.discount, points + card.points
    for noble in board.nobles:
        if not beyond(noble, discounts):
            nobles, points = tuple([other for other in nobles if other != noble]), points + NOBLE_POINTS
            if not board.rush:
                break
    hand = Hand(hand.gems + gems, hand.wilds + wilds, discounts, points, reserved, free_slots)
    hands = (*board.hands[:seat], hand, *board.hands[seat + 1 :])
    return Board(hands, board.bank - gems, board.wilds - wilds, market, nobles, board.target, board.rush)
