"""Perfect play, in real cards."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from cardhall.cards import Card
from cardhall.engine import Refusal
from cardhall.games.duel.position import position_of
from cardhall.games.duel.search import MOST_POSITIONS, Search, TooHard
from cardhall.games.duel.state import DuelState

LARGEST_HAND = 13

_TRICK = 2


class Solution(Struct, frozen=True):
    """For the seat to play: its final cards minus the other's, every card that gets there, and one line."""

    value: int
    best: list[Card]
    line: list[Card]


def solve(first: str | Iterable[Card | str], second: str | Iterable[Card | str]) -> Solution:
    """Solves a deal in which `first` leads: `solve("KS 9H 2C", "QD 9S 3C")`. Raises `Refusal`."""
    hands = [read_hand(first), read_hand(second)]
    if len(hands[0]) != len(hands[1]):
        raise Refusal(
            "bad_request", f"The hands must be the same size, not {len(hands[0])} and {len(hands[1])}."
        )
    return Solver(DuelState(hands)).solution()


def read_hand(hand: str | Iterable[Card | str]) -> list[Card]:
    cards = hand.replace(",", " ").split() if isinstance(hand, str) else hand
    try:
        return [card if isinstance(card, Card) else Card.parse(card) for card in cards]
    except ValueError as error:
        raise Refusal("bad_request", f"{error}.") from None


class Solver:
    """Solves for the seat to play, whether it leads or answers. Raises `TooHard` past its limits."""

    def __init__(self, state: DuelState, most_positions: int = MOST_POSITIONS) -> None:
        if (size := max(map(len, state.hands))) > LARGEST_HAND:
            raise TooHard(f"The solver takes up to {LARGEST_HAND} cards a hand, not {size}.")
        self._state = state
        self.search = Search(most_positions)
        self.value = self._value()

    def solution(self) -> Solution:
        state = self._state
        cards = dict.fromkeys(state.hands[state.turn])
        best = [card for card in cards if self._achieves(state, card, self.value)]
        return Solution(self.value, best, list(self.line()))

    def line(self) -> Iterator[Card]:
        """The cards of one perfect game, in order of play."""
        state = self._state
        while state.hands[state.turn]:
            value = self.value if state.turn == self._state.turn else -self.value
            card = next(card for card in _likeliest_first(state) if self._achieves(state, card, value))
            yield card
            state = state.after(card)

    def _value(self) -> int:
        # Margins lie close to the score so far, and each step reuses what the last one proved.
        value = self._state.margin(self._state.turn)
        while not self._reaches(self._state, value):
            value -= _TRICK
        while self._reaches(self._state, value + _TRICK):
            value += _TRICK
        return value

    def _reaches(self, state: DuelState, margin: int) -> bool:
        """Whether the seat to play can end at least so far ahead."""
        if state.lead is not None:
            return any(self._achieves(state, card, margin) for card in _likeliest_first(state))
        mine, theirs = ([card.rank for card in state.hands[seat]] for seat in (state.turn, 1 - state.turn))
        target = (margin - state.margin(state.turn)) // _TRICK
        return self.search.reaches(position_of(mine, theirs), len(mine), len(state.pot) // _TRICK, target)

    def _achieves(self, state: DuelState, card: Card, margin: int) -> bool:
        later = state.after(card)
        if later.turn == state.turn:
            return self._reaches(later, margin)
        return not self._reaches(later, _TRICK - margin)


def _likeliest_first(state: DuelState) -> list[Card]:
    """Low cards first; in answer to a lead, those that win it before the rest."""
    lead = state.lead
    return sorted(
        state.hands[state.turn], key=lambda card: (lead is not None and card.rank <= lead.rank, card)
    )
