"""Partnerships: two teams that win or lose together."""

from dataclasses import dataclass, field

from cardhall.cards import Card, Deck
from cardhall.engine import IllegalMove, Move, Options, Outcome, Pile, Rules


class Play(Move, frozen=True):
    card: Card


@dataclass
class State:
    hands: list[list[Card]]
    stock: list[Card]
    leader: int = 0
    trick: list[Card] = field(default_factory=list)
    played: list[Card] = field(default_factory=list)
    tricks: list[int] = field(default_factory=lambda: [0, 0])


class Partners(Rules[State, Play, Options]):
    """Five tricks, with the player opposite as your partner. Follow suit if you can."""

    id = "partners"
    title = "Partners"
    min_seats = max_seats = 4

    def teams(self, seats):
        return [0, 1, 0, 1]

    def setup(self, seats, options, rng):
        deck = Deck()
        deck.shuffle(rng)
        return State([sorted(hand) for hand in deck.deal(seats, 5)], deck.cards)

    def to_act(self, state):
        return [(state.leader + len(state.trick)) % 4]

    def legal(self, state, seat):
        following = [card for card in state.hands[seat] if state.trick and card.suit == state.trick[0].suit]
        return [Play(card) for card in following or state.hands[seat]]

    def apply(self, state, seat, move, context):
        if move not in self.legal(state, seat):
            raise IllegalMove("Play a card that you hold, and follow suit if you can.")
        state.hands[seat].remove(move.card)
        state.trick.append(move.card)
        if len(state.trick) < 4:
            return {"type": "play", "card": move.card}
        best = max(card for card in state.trick if card.suit == state.trick[0].suit)
        state.leader = (state.leader + state.trick.index(best)) % 4
        state.tricks[state.leader % 2] += 1
        state.played += state.trick
        state.trick = []
        return {"type": "play", "card": move.card, "steps": [{"type": "trick", "seat": state.leader}]}

    def view(self, state):
        return {
            "trick": state.trick,
            "counts": [len(hand) for hand in state.hands],
            "team_tricks": state.tricks,
        }

    def private(self, state, seat):
        return {"hand": state.hands[seat]}

    def scores(self, state):
        return [state.tricks[team] for team in self.teams(4)]

    def outcome(self, state):
        return None if any(state.hands) else Outcome.ranked(self.scores(state), "played_out")

    def piles(self, state):
        hands = [Pile(f"hand {seat}", hand, [seat]) for seat, hand in enumerate(state.hands)]
        return [*hands, Pile("stock", state.stock, []), Pile("table", state.trick + state.played)]
