"""A game of crazy eights in progress."""

from dataclasses import dataclass

from cardhall.cards import Card, Deck, Rank, Suit

DRAWS_A_TURN = 3


def points(card: Card) -> int:
    return {Rank.EIGHT: 50, Rank.ACE: 1}.get(card.rank, min(int(card.rank), 10))


@dataclass(slots=True)
class EightsState:
    hands: list[list[Card]]
    stock: Deck[Card]
    discards: list[Card]
    """The cards under the top one."""
    top: Card
    suit: Suit
    turns: int = 0
    drawn: int = 0
    """Cards drawn in this turn."""
    idle_turns: int = 0
    """Turns in a row with no card played and none to draw."""

    @property
    def turn(self) -> int:
        return self.turns % len(self.hands)

    def fits(self, card: Card) -> bool:
        return card.rank in (Rank.EIGHT, self.top.rank) or card.suit == self.suit

    def may_pass(self) -> bool:
        return self.drawn == DRAWS_A_TURN or not (self.stock or self.discards)
