"""What a player can do."""

from cardhall.cards import Card, Suit
from cardhall.engine import Move


class Play(Move, frozen=True):
    """Plays a card. An eight names the suit to follow."""

    card: Card
    suit: Suit | None = None


class Draw(Move, frozen=True):
    """Takes the top card of the stock."""


class Reshuffle(Move, frozen=True):
    """Turns the discards under the top card into a new stock."""


class Pass(Move, frozen=True):
    """Ends the turn without playing."""


EightsMove = Play | Draw | Reshuffle | Pass
