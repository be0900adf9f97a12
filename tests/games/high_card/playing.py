from cardhall.engine import Game, plain
from cardhall.games.high_card import Flip


def dealt(*hands, rules="high-card", **options):
    game = Game(rules, len(hands), {"setup": {"hands": [hand.split() for hand in hands]}, **options})
    game.start()
    return game


def flip_round(game):
    """Everyone flips, the last seat first. Returns the round's steps."""
    events = [game.play(seat, Flip()) for seat in reversed(game.to_act)]
    return plain(events[-1]["steps"])


def finish(game):
    while not game.outcome:
        flip_round(game)
    return game.outcome
