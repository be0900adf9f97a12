"""`cardhall train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer


def train(
    out: Annotated[Path, typer.Argument(help="Where the weights go, such as weights.npz.", dir_okay=False)],
    minutes: Annotated[float, typer.Option(min=0.1, help="How long to train.")] = 120,
    start: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Weights to go on from.")
    ] = None,
    width: Annotated[int, typer.Option(min=10, max=1000, help="Of a new network.")] = 110,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1)] = 0,
) -> None:
    """Train the network that plays Gems, by self-play on a CPU or a GPU."""
    if not (find_spec("jax") and find_spec("optax")):
        raise typer.BadParameter('Training needs the `train` extra. In a clone, run: pip install ".[train]"')
    if out.exists():
        raise typer.BadParameter(f"{out} exists, and training would write over it.")
    # These import numpy, which a server with no expert at work does without.
    from cardhall.games.gems.network.weights import load
    from cardhall.games.gems.training.learning import first_weights
    from cardhall.games.gems.training.run import run

    try:
        weights = load(start) if start else first_weights(width, seed)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    for news in run(weights, out, minutes, seed):
        print(news, flush=True)
