"""The lowest score wins, and a move that picks three of 13 cards: 286 legal moves."""

from dataclasses import dataclass, field
from itertools import combinations

from cardhall.cards import Card, Deck, Suit
from cardhall.engine import IllegalMove, Move, Options, Outcome, Pile, Rules


class PassCards(Move, frozen=True):
    cards: tuple[Card, Card, Card]


class Play(Move, frozen=True):
    card: Card


@dataclass
class State:
    hands: list[list[Card]]
    passing: bool = True
    passed: dict[int, list[Card]] = field(default_factory=dict)
    leader: int = 0
    trick: list[Card] = field(default_factory=list)
    taken: list[list[Card]] = field(default_factory=lambda: [[], [], [], []])


class PassThree(Rules[State, PassCards | Play, Options]):
    """Pass three cards to your left, then play 13 tricks. Each heart that you take costs a point."""

    id = "pass-three"
    title = "Pass Three"
    min_seats = max_seats = 4
    lowest_wins = True

    def setup(self, seats, options, rng):
        deck = Deck()
        deck.shuffle(rng)
        return State([sorted(hand) for hand in deck.deal(seats)])

    def to_act(self, state):
        if state.passing:
            return [seat for seat in range(4) if seat not in state.passed]
        return [(state.leader + len(state.trick)) % 4]

    def legal(self, state, seat):
        if state.passing:
            return [PassCards(cards) for cards in combinations(state.hands[seat], 3)]
        following = [card for card in state.hands[seat] if state.trick and card.suit == state.trick[0].suit]
        return [Play(card) for card in following or state.hands[seat]]

    def apply(self, state, seat, move, context):
        if isinstance(move, PassCards):
            return self._pass(state, seat, move.cards)
        if move not in self.legal(state, seat):
            raise IllegalMove("Once all have passed, play a card that you hold, and follow suit if you can.")
        state.hands[seat].remove(move.card)
        state.trick.append(move.card)
        if len(state.trick) < 4:
            return {"type": "play", "card": move.card}
        best = max(card for card in state.trick if card.suit == state.trick[0].suit)
        state.leader = (state.leader + state.trick.index(best)) % 4
        state.taken[state.leader] += state.trick
        state.trick = []
        return {"type": "play", "card": move.card, "steps": [{"type": "trick", "seat": state.leader}]}

    def _pass(self, state, seat, cards):
        if not state.passing or len(set(cards) & set(state.hands[seat])) != 3:
            raise IllegalMove("Before the first trick, pass three different cards that you hold.")
        state.hands[seat] = [card for card in state.hands[seat] if card not in cards]
        state.passed[seat] = list(cards)
        if len(state.passed) == 4:
            state.hands = [sorted(state.hands[to] + state.passed[(to - 1) % 4]) for to in range(4)]
            state.passing, state.passed = False, {}
        return {"type": "pass_cards"}

    def view(self, state):
        return {
            "phase": "pass" if state.passing else "play",
            "trick": state.trick,
            "players": [
                {"cards": len(hand), "hearts": hearts}
                for hand, hearts in zip(state.hands, self.scores(state), strict=True)
            ],
        }

    def private(self, state, seat):
        return {"hand": state.hands[seat], "passed": state.passed.get(seat, [])}

    def scores(self, state):
        return [sum(card.suit == Suit.HEARTS for card in taken) for taken in state.taken]

    def outcome(self, state):
        if any(state.hands):
            return None
        return Outcome.ranked(self.scores(state), "played_out", by=self.standings(state))

    def piles(self, state):
        return [
            *(Pile(f"hand {seat}", hand, [seat]) for seat, hand in enumerate(state.hands)),
            *(Pile(f"passed by {seat}", cards, [seat]) for seat, cards in state.passed.items()),
            *(Pile(f"taken by {seat}", cards) for seat, cards in enumerate(state.taken)),
            Pile("trick", state.trick),
        ]
