"""Weights as a file of plain arrays, which holds no code."""

from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from cardhall.games.gems.network.layers import Weights, shapes

SHIPPED = Path(__file__).with_name("weights.npz")


def load(path: Path) -> Weights:
    try:
        with np.load(path, allow_pickle=False) as file:
            weights = {name: array.astype(np.float32) for name, array in file.items()}
        layers = shapes(len(weights["join"]))
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
        raise ValueError(f"{path} is not a file of weights.") from None
    biases = {f"{name}_bias": (outputs, 1) for name, (outputs, _) in layers.items()}
    if {name: array.shape for name, array in weights.items()} != layers | biases:
        raise ValueError(f"The weights in {path} are for another network.")
    return weights


def save(weights: Weights, path: Path) -> None:
    """In half precision. The file is never seen half written."""
    draft = path.with_name(f"{path.name}.part")
    with draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **{name: np.asarray(w, np.float16) for name, w in weights.items()})
    draft.replace(path)


@cache
def shipped() -> Weights:
    return load(SHIPPED)
