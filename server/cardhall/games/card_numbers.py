"""Playing cards as numbers, for the games' encoders."""

from collections.abc import Iterable

from cardhall.cards import Rank, Suit

CARD_NUMBERS = {
    text: number for number, text in enumerate(rank.symbol + suit for suit in Suit for rank in Rank)
}
"""From 0 for the two of clubs, through diamonds and hearts, to 51 for the ace of spades."""


def card_flags(cards: Iterable[str]) -> list[float]:
    """For each of the 52 cards, whether it is among these."""
    flags = [0.0] * len(CARD_NUMBERS)
    for card in cards:
        flags[CARD_NUMBERS[card]] = 1
    return flags
