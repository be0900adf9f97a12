"""The network: one small encoder that all cards share, pooled into residual blocks."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from cardhall.games.gems.network.features import GROUP, Features, units
from cardhall.games.gems.network.tables import ACTIONS, RESERVE, Array

Weights = Mapping[str, Array]
"""For each layer a matrix, by output and input, and a column of biases."""

BLOCKS = 3
_POOL = np.stack([*(group == GROUP for group in range(5)), GROUP >= 5]) / np.float32(2)
_BUYABLE = 15
"""The places of the market, and of the mover's own reserved cards."""
_PLAIN_ACTIONS = ACTIONS - 12 - _BUYABLE
"""Those that name no card."""


class Verdict(NamedTuple):
    log_odds: Array
    """Of each action's being the one to make."""
    log_chances: Array
    """Of each row's winning."""
    pace: Array


def shapes(width: int) -> dict[str, tuple[int, int]]:
    card, context, hidden = width * 3 // 10, width * 4 // 5, width * 8 // 5
    return {
        "table": (context, len(units().table)),
        "card_1": (card, len(units().cards)),
        "card_context": (card, context),
        "card_2": (card, card),
        "join": (width, context + len(_POOL) * card),
        **{f"up_{block}": (hidden, width) for block in range(BLOCKS)},
        **{f"down_{block}": (width, hidden) for block in range(BLOCKS)},
        "query": (card, width),
        "card_3": (card, card),
        "card_out": (2, card),
        "out": (_PLAIN_ACTIONS + 8, width),
    }


def judge(weights: Weights, seen: Features, open_actions: Array) -> Verdict:
    xp = open_actions.__array_namespace__()
    _, places, games = seen.cards.shape
    seats = (places - 12) // 3

    def layer(name: str, inputs: Array, extra: Array = None, unit: Array = None) -> Array:
        matrix = weights[name] if unit is None else (weights[name] / unit)[:, : len(inputs)]
        flat = inputs.reshape(len(inputs), -1).astype(np.float32, copy=False)
        outputs = (matrix @ flat).reshape(-1, *inputs.shape[1:])
        bias = weights[f"{name}_bias"] if extra is None else weights[f"{name}_bias"] + extra
        outputs += bias[:, None] if inputs.ndim == 3 else bias
        return outputs

    def relu(values: Array) -> Array:
        return xp.maximum(values, xp.zeros(values.shape[1:], np.float32))

    def normed(values: Array) -> Array:
        return values / xp.sqrt((values * values).mean(0) + 1e-6)

    def log_softmax(logits: Array) -> Array:
        logits = logits - logits.max(0)
        return logits - xp.log(xp.exp(logits).sum(0))

    context = relu(layer("table", seen.table, unit=units().table))
    cards = relu(layer("card_1", seen.cards, layer("card_context", context), units().cards))
    cards = relu(layer("card_2", cards)) * seen.cards[0].astype(np.float32)
    whole = layer("join", xp.concatenate([context, (_POOL[:, :places] @ cards).reshape(-1, games)]))
    for block in range(BLOCKS):
        whole += layer(f"down_{block}", relu(layer(f"up_{block}", normed(whole))))
    whole = normed(whole)
    reserve, buy = layer("card_out", relu(layer("card_3", cards[:, :_BUYABLE], layer("query", whole))))
    out = layer("out", whole)
    blind = RESERVE + 3
    logits = xp.concatenate([out[:RESERVE], reserve[:12], out[RESERVE:blind], buy, out[blind:_PLAIN_ACTIONS]])
    return Verdict(
        log_softmax(xp.where(open_actions, logits, -1e9)), log_softmax(out[-8:-4][:seats]), out[-4:][:seats]
    )
