"""`cardhall solve`."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer

from cardhall.engine import plain
from cardhall.games.duel import solver
from cardhall.games.duel.state import DuelState


def solve(
    first: Annotated[str, typer.Argument(help='The hand of seat 0, who leads, such as "KS 9H 2C".')],
    second: Annotated[str, typer.Argument(help="The hand of seat 1, of the same size: up to 13 cards.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the value and the best leads as JSON.")
    ] = False,
) -> None:
    """Solve a duel: who wins under perfect play, by how much, and how."""
    solution = solver.solve(first, second)
    if as_json:
        print(json.dumps(plain({"value": solution.value, "best": solution.best})))
        return
    value = solution.value
    print(f"Seat {int(value < 0)} wins by {abs(value)} cards." if value else "It is a draw.")
    if solution.best:
        print(f"Best {'leads' if len(solution.best) > 1 else 'lead'}:", *solution.best)
        print("Best line:")
        print(*_tricks(DuelState([solver.read_hand(first), solver.read_hand(second)]), solution), sep="\n")


def _tricks(state: DuelState, solution: solver.Solution) -> Iterator[str]:
    for number, trick in enumerate(filter(None, map(state.play, solution.line)), start=1):
        result = (
            f"tied, {trick.cards} in the pot"
            if trick.winner is None
            else f"seat {trick.winner} takes {trick.cards}"
        )
        cards = f"Seat {trick.leader} leads {trick.lead}, seat {1 - trick.leader} plays {trick.answer}"
        yield f"{number:3}. {cards}: {result}"
    unclaimed = f", and {len(state.pot)} left in the pot" if state.pot else ""
    yield f"Cards won: {len(state.won[0])} to {len(state.won[1])}{unclaimed}."
