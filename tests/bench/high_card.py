"""How the cost of high card grows: `python -m tests.bench.high_card`."""

import sys
import time

from cardhall.cards import STANDARD_CARDS
from cardhall.engine import Game
from cardhall.games.high_card import Flip, HighCardOptions

CASES = [
    (10, 20, {}),
    (10, 200, {}),
    (100, 200, {}),
    (1000, 200, {}),
    (10, 20, {"winnings": "recycle", "max_rounds": 100}),
    (10, 200, {"winnings": "recycle", "max_rounds": 100}),
    (100, 200, {"winnings": "recycle", "max_rounds": 100}),
]


def new_game(seats, decks, **options):
    return Game("high-card", seats, HighCardOptions(deck=STANDARD_CARDS * decks, **options), seed=0)


def play_out(game):
    flips = 0
    while not game.outcome:
        for seat in game.to_act:
            game.play(seat, Flip())
            flips += 1
    return flips


def lines_run(seats, decks, deal=True, **options):
    """Lines of Python that a game runs. Work inside a builtin is one line, so `main` also takes the time."""
    game, lines = new_game(seats, decks, **options), 0

    def count(frame, event, argument):
        nonlocal lines
        lines += event == "line"
        return count

    if not deal:
        game.start()
    before = sys.gettrace()
    sys.settrace(count)
    try:
        if deal:
            game.start()
        play_out(game)
    finally:
        sys.settrace(before)
    return lines


def timed(seats, decks, **options):
    game = new_game(seats, decks, **options)
    game.start()
    began = time.process_time()
    flips = play_out(game)
    return time.process_time() - began, flips


def main():
    print("winnings  players  cards  flips  lines a flip  µs a flip")
    for seats, decks, options in CASES:
        seconds, flips = min(timed(seats, decks, **options) for _ in range(5))
        lines = lines_run(seats, decks, deal=False, **options)
        print(
            f"{options.get('winnings', 'pile'):<8} {seats:>8} {decks * 52:>6} {flips:>6}"
            f" {lines / flips:>13.0f} {seconds / flips * 1e6:>10.1f}"
        )


if __name__ == "__main__":
    main()
