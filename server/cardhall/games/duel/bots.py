"""The three levels of bot."""

from random import Random
from typing import Any

from cardhall.cards import Card
from cardhall.engine import SeatState
from cardhall.games.duel.search import TooHard
from cardhall.games.duel.solver import Solver
from cardhall.games.duel.state import DuelState


def easy(seen: SeatState, rng: Random) -> dict[str, Any]:
    """Leads anything, and takes a trick with any card that can."""
    state = DuelState.seen_in(seen)
    hand, lead = state.hands[state.turn], state.lead
    winners = [card for card in hand if lead and card.rank > lead.rank]
    return _play(rng.choice(winners or hand))


def medium(seen: SeatState, rng: Random) -> dict[str, Any]:
    return _play(by_rule_of_thumb(DuelState.seen_in(seen)))


def hard(seen: SeatState, rng: Random) -> dict[str, Any]:
    """Perfect within the solver's limits, and medium until the hands are that small."""
    try:
        return _play(next(Solver(DuelState.seen_in(seen)).line()))
    except TooHard:
        return medium(seen, rng)


def by_rule_of_thumb(state: DuelState) -> Card:
    """Wins as cheaply as it can, and otherwise gives up its lowest card."""
    hand = sorted(state.hands[state.turn])
    if state.lead is not None:
        to_beat = state.lead.rank
    elif state.pot:
        # A pot is worth spending a sure winner on.
        to_beat = max(state.hands[1 - state.turn]).rank
    else:
        return hand[0]
    return next((card for card in hand if card.rank > to_beat), hand[0])


def _play(card: Card) -> dict[str, Any]:
    return {"type": "play", "card": str(card)}
