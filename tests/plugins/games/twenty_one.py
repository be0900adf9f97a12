"""Several deals in one game, each from a new shuffle."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from cardhall.cards import Card, Deck
from cardhall.engine import Move, Options, Outcome, Pile, Rules


class Twist(Move, frozen=True):
    pass


class Stick(Move, frozen=True):
    pass


class TwentyOneOptions(Options, frozen=True):
    deals: Annotated[int, Meta(ge=1, le=10, title="Deals")] = 3


@dataclass
class State:
    deals: int
    points: list[int]
    stock: Deck[Card]
    hands: list[list[Card]]
    deal: int = 1
    turn: int = 0


def total(hand):
    return sum(min(card.rank, 10) for card in hand)


def new_deal(seats, rng):
    stock = Deck()
    stock.shuffle(rng)
    return stock, [hand.cards for hand in stock.deal(seats, 2)]


class TwentyOne(Rules[State, Twist | Stick, TwentyOneOptions]):
    """Twist for a card or stick. Each deal scores your total, or nothing if it is over 21."""

    id = "twenty-one"
    title = "Twenty-One"
    min_seats, max_seats = 1, 4

    def setup(self, seats, options, rng):
        return State(options.deals, [0] * seats, *new_deal(seats, rng))

    def to_act(self, state):
        return [state.turn]

    def legal(self, state, seat):
        return [Stick(), Twist()]

    def apply(self, state, seat, move, context):
        twisting = isinstance(move, Twist)
        event = {"type": "twist" if twisting else "stick"}
        if twisting:
            state.hands[seat].append(state.stock.draw())
        if not twisting or total(state.hands[seat]) > 21:
            state.turn += 1
        if state.turn == len(state.hands):
            event["steps"] = self._score_the_deal(state, context.rng)
        return event

    def _score_the_deal(self, state, rng):
        totals = [total(hand) for hand in state.hands]
        for seat, points in enumerate(totals):
            state.points[seat] += points if points <= 21 else 0
        steps = [{"type": "show", "totals": totals}]
        if state.deal < state.deals:
            state.stock, state.hands = new_deal(len(totals), rng)
            state.deal, state.turn = state.deal + 1, 0
            steps.append({"type": "deal", "deal": state.deal})
        return steps

    def view(self, state):
        return {"deal": state.deal, "counts": [len(hand) for hand in state.hands], "points": state.points}

    def private(self, state, seat):
        return {"hand": state.hands[seat], "total": total(state.hands[seat])}

    def scores(self, state):
        return state.points

    def outcome(self, state):
        return Outcome.ranked(state.points, "last_deal") if state.turn == len(state.hands) else None

    def piles(self, state):
        hands = [Pile(f"hand {seat}", hand, [seat]) for seat, hand in enumerate(state.hands)]
        return [*hands, Pile("stock", state.stock.cards, [])]
