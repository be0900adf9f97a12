"""Playing cards, decks, hands and the seeded shuffle."""

from cardhall.cards.card import STANDARD_CARDS, Card, Rank, Suit
from cardhall.cards.deck import Deck, EmptyDeck
from cardhall.cards.hand import Hand
from cardhall.cards.shuffle import Shuffler, commitment_to

__all__ = [
    "STANDARD_CARDS",
    "Card",
    "Deck",
    "EmptyDeck",
    "Hand",
    "Rank",
    "Shuffler",
    "Suit",
    "commitment_to",
]
