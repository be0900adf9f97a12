"""Sealed simultaneous choices: all choose at once, and nobody sees a choice until the last is in."""

from dataclasses import dataclass, field

from cardhall.cards import Card, Deck
from cardhall.engine import IllegalMove, Move, Options, Outcome, Pile, Rules


class Choose(Move, frozen=True):
    card: Card


@dataclass
class State:
    hands: list[list[Card]]
    stock: list[Card]
    points: list[int]
    chosen: dict[int, Card] = field(default_factory=dict)
    shown: list[Card] = field(default_factory=list)


class Sealed(Rules[State, Choose, Options]):
    """Everyone lays a card face down. They are turned up together, and the highest scores a point."""

    id = "sealed"
    title = "Sealed"
    min_seats, max_seats = 2, 5

    def setup(self, seats, options, rng):
        deck = Deck()
        deck.shuffle(rng)
        return State([sorted(hand) for hand in deck.deal(seats, 4)], deck.cards, [0] * seats)

    def to_act(self, state):
        return [seat for seat in range(len(state.hands)) if seat not in state.chosen]

    def legal(self, state, seat):
        return [Choose(card) for card in state.hands[seat]]

    def apply(self, state, seat, move, context):
        if move.card not in state.hands[seat]:
            raise IllegalMove(f"You do not hold {move.card}.")
        state.hands[seat].remove(move.card)
        state.chosen[seat] = move.card
        if self.to_act(state):
            return {"type": "choose"}
        cards = [state.chosen.pop(chooser) for chooser in range(len(state.hands))]
        winner = cards.index(max(cards))
        state.points[winner] += 1
        state.shown += cards
        return {"type": "choose", "steps": [{"type": "show", "cards": cards, "winner": winner}]}

    def view(self, state):
        return {"last_round": state.shown[-len(state.hands) :], "points": state.points}

    def private(self, state, seat):
        return {"hand": state.hands[seat], "chosen": state.chosen.get(seat)}

    def scores(self, state):
        return state.points

    def outcome(self, state):
        return None if any(state.hands) else Outcome.ranked(state.points, "played_out")

    def piles(self, state):
        return [
            *(Pile(f"hand {seat}", hand, [seat]) for seat, hand in enumerate(state.hands)),
            *(Pile(f"choice {seat}", [card], [seat]) for seat, card in state.chosen.items()),
            Pile("stock", state.stock, []),
            Pile("shown", state.shown),
        ]
