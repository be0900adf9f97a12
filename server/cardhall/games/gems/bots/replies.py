"""Turning what a bot wants into a move that the table accepts now."""

from collections.abc import Sequence
from typing import Any

from cardhall.engine import SeatState
from cardhall.games.gems.bots.board import NOBLE_DEMANDS, Board, Offer
from cardhall.games.gems.bots.packed import LANE, beyond, named
from cardhall.games.gems.bots.steps import Step, spare_gems
from cardhall.games.gems.colors import WILD
from cardhall.games.gems.state import GEM_LIMIT

PlainMove = dict[str, Any]


def reply(seen: SeatState, board: Board, step: Step | None) -> PlainMove | None:
    """With no step to make, a bot waits in a rush, and otherwise reserves or passes as it must."""
    if step is None:
        return None if board.rush else dict(seen["legal"][0])
    if step.card is not None:
        return {"type": step.kind, "card": step.card.id}
    if board.rush and step.returned:
        return {"type": "give_back", "gems": named(step.returned)}
    if board.rush and seen["t"] < seen["view"]["players"][seen["seat"]]["ready_at"]:
        return None
    return {"type": "take", "gems": named(step.taken)}


def finish_turn(seen: SeatState, board: Board, goals: Sequence[Offer]) -> PlainMove:
    """Gives back what the goals need least, or picks the noble that a rival is nearest to."""
    hand = board.hands[seen["seat"]]
    if seen["view"]["phase"] == "give_back":
        excess = hand.held() - GEM_LIMIT
        spare = spare_gems(hand, hand.gems, excess, goals)
        wilds = excess - spare % LANE
        return {"type": "give_back", "gems": named(spare) | ({WILD: wilds} if wilds else {})}

    def nearest_rival(move: PlainMove) -> int:
        demands = NOBLE_DEMANDS[move["noble"]]
        return min(beyond(demands, rival.discounts) % LANE for rival in board.hands if rival is not hand)

    return dict(min(seen["legal"], key=nearest_rival))
