"""One seeded game between bots, with no server."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from cardhall.engine import Bot, Game, Options, Outcome, RulesLike

MOST_TRIES = 1_000_000
_SHORTEST_WAIT_MS = 1


class Stuck(Exception):
    """A game that does not end."""


class Played(Struct, frozen=True):
    outcome: Outcome
    moves: int
    game_ms: int


def play_game(
    rules: RulesLike,
    bots: Sequence[Bot],
    options: Mapping[str, Any] | Options | None = None,
    seed: str | int = 0,
    most_tries: int = MOST_TRIES,
) -> Played:
    """Plays with a bot in each seat. The seed fixes the deal, the bots' chance and who wins a dead heat.

    As in a room, a bot sees only its seat's state, and moves after `bot_delay_ms` of game time. That is what
    paces a real-time game and brings its deadlines; no real time is spent waiting.
    """
    game = Game(rules, len(bots), options, seed)
    game.start()
    chances = [Random(f"{seed}/seat {seat}") for seat in range(game.seats)]
    dead_heats = Random(f"{seed}/order")
    due: dict[int, tuple[int, float]] = {}
    moves = tries = 0

    def next_try(seat: int) -> tuple[int, float]:
        wait = max(game.rules.bot_delay_ms(game.state, seat, game.t), _SHORTEST_WAIT_MS)
        return game.t + wait, dead_heats.random()

    while not game.outcome:
        if (tries := tries + 1) > most_tries:
            raise Stuck(f"The game has not ended after {moves} moves in {most_tries} tries.")
        due = {seat: due.get(seat) or next_try(seat) for seat in game.to_act}
        seat = min(due, key=due.__getitem__, default=None)
        deadline = game.rules.deadline(game.state)
        if deadline is not None and (seat is None or deadline <= due[seat][0]):
            game.advance(max(0, deadline - game.t))
        elif seat is None:
            raise Stuck("Nobody is to act, and the game has neither an outcome nor a deadline.")
        else:
            game.advance(due.pop(seat)[0] - game.t)
            if (move := bots[seat](game.view(seat), chances[seat])) is not None:
                game.play(seat, move)
                moves += 1
    return Played(game.outcome, moves, game.t)
