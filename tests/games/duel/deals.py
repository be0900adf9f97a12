from random import Random

from cardhall.cards import STANDARD_CARDS
from cardhall.engine import Game

FEW_RANKS = [card for card in STANDARD_CARDS if card.rank < 6] * 2


def preset(first, second, **options):
    game = Game("duel", options={"setup": {"hands": [first.split(), second.split()]}, **options})
    game.start()
    return game


def dealt(size, seed, deck=STANDARD_CARDS):
    cards = [str(card) for card in Random(seed).sample(deck, 2 * size)]
    return " ".join(cards[:size]), " ".join(cards[size:])


def play(game, cards):
    return [game.play(game.to_act[0], {"type": "play", "card": card}) for card in cards.split()]
