"""What moves are worth, by a tree that is grown over many deals at once.

A node is a position as the table sees it, and holds every deal that leads there. The network judges it once,
and one move is chosen for all its deals, so no choice rests on a card that has yet to be turned up. Each node
follows its likeliest move. The other moves that are most likely to be reached are tried as well.
"""

from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from cardhall.games.gems.network.features import features
from cardhall.games.gems.network.layers import Verdict, Weights, judge
from cardhall.games.gems.network.positions import PACE_WEIGHT, Positions, legal, pace, shares, step
from cardhall.games.gems.network.tables import Array
from cardhall.games.gems.standard import TARGET
from cardhall.games.gems.state import MAX_ROUNDS

_THREADS = ThreadpoolController()
_BATCH = 512
"""As many positions as the processor's cache holds."""
_LOOK_ON = 0.85
"""How much of a node's worth is what follows it. The rest is the network's guess, so errors average out."""
_TRUST = 0.012
_LEAST_DEALS = 4
"""With fewer in a node, a choice would fit their cards, unless the game is about to end."""
_LEAST_REACH = 0.004


class Effort(NamedTuple):
    deals: int
    depth: int
    """Actions after the one in question."""
    branching: float
    """How many more lines each level may start, as a share of those at the root."""


def verdict_on(weights: Weights, now: Positions) -> Verdict:
    seen, open_actions = features(now), legal(now)
    batches = [slice(start, start + _BATCH) for start in range(0, now.games, _BATCH)]
    # More threads gain nothing on products this small, and would take the cores of live rooms.
    with _THREADS.limit(limits=1, user_api="blas"):
        parts = [
            judge(weights, type(seen)(*(x[..., at] for x in seen)), open_actions[:, at]) for at in batches
        ]
    return Verdict(*(np.concatenate(part, -1) for part in zip(*parts, strict=True)))


def appeal(chance: Array, its_pace: Array, log_odds: Array) -> Array:
    """What a move is chosen by. The network's liking settles close calls, while the game is in doubt."""
    doubt = 4 * chance * (1 - chance)
    return chance + PACE_WEIGHT * its_pace + _TRUST * (doubt + 0.02) * log_odds


def outlook(weights: Weights, deals: Positions, moves: Array, effort: Effort) -> Array:
    """The chances and the pace after each move, by seat, move and deal. A move is a row of actions."""
    move, deal = np.divmod(np.arange(len(moves) * deals.games), deals.games)
    now = deals.pick(deal)
    for actions in moves.T:
        now, ended = step(now, actions[move], MAX_ROUNDS)
    blind_cards = np.unique(deals.reserved.reshape(-1, deals.games), axis=1, return_inverse=True)[1].ravel()
    tree = _Tree(weights, spare=int(effort.branching * len(move)))
    worth = tree.worth(
        now, ended, move * deals.games + blind_cards[deal], np.full(len(move), 1 / deals.games), effort.depth
    )
    return worth.reshape(2, deals.seats, len(moves), deals.games)


class _Tree(NamedTuple):
    """Works on lines, each of which is one deal in one node."""

    weights: Weights
    spare: int

    def worth(self, now: Positions, ended: Array, edge: Array, reach: Array, depth: int) -> Array:
        """Of each line. `edge` is the same for lines that have just made the same move in the same node."""
        worth = np.empty((2, now.seats, now.games), np.float32)
        if ended.any():
            over = now.pick(np.flatnonzero(ended))
            worth[..., ended] = over.by_seat(shares(over)), over.by_seat(pace(over))
        if len(live := np.flatnonzero(~ended)):
            now = now.pick(live) if ended.any() else now
            # Lines of one edge differ by the card that was drawn, and so by this sum.
            cards = now.market.sum(0, np.int16) + now.reserved.sum((0, 1), np.int16)
            _, first, node = np.unique(edge[live] << 12 | cards, return_index=True, return_inverse=True)
            worth[..., live] = self._in_play(now, now.pick(first), node, reach[live], depth)
        return worth

    def _in_play(self, now: Positions, nodes: Positions, node: Array, reach: Array, depth: int) -> Array:
        verdict = verdict_on(self.weights, nodes)
        guess = np.stack([nodes.by_seat(np.exp(verdict.log_chances)), nodes.by_seat(verdict.pace)])
        if not depth:
            return guess[..., node]
        liking = verdict.log_odds - verdict.log_odds.max(0)
        size = np.bincount(node)
        edge_node, edge_action = self._edges(nodes, liking, size, np.bincount(node, reach))

        # Each edge takes all the lines of its node.
        edge = np.repeat(np.arange(len(edge_node)), size[edge_node])
        offset = (size.cumsum() - size)[edge_node] - (size[edge_node].cumsum() - size[edge_node])
        line = np.argsort(node, kind="stable")[np.arange(len(edge)) + offset[edge]]
        edge_liking = liking[edge_action, edge_node]
        after, ended = step(now.pick(line), edge_action[edge], MAX_ROUNDS)
        later = self.worth(after, ended, edge, reach[line] * np.exp(edge_liking)[edge], depth - 1)

        movers = later[:, now.turn[line], np.arange(len(line))]
        chance, its_pace = (np.bincount(edge, values) / size[edge_node] for values in movers)
        ranked = np.lexsort((-appeal(chance, its_pace, edge_liking), edge_node))
        best = ranked[np.searchsorted(edge_node, np.arange(nodes.games))]
        chosen = best[node[line]] == edge
        worth = np.empty((2, now.seats, now.games), np.float32)
        worth[..., line[chosen]] = later[..., chosen]
        # Near the end, what follows is known, and a guess would only blur it.
        return worth + np.where(_ending(nodes), 0, 1 - _LOOK_ON)[node] * (guess[..., node] - worth)

    def _edges(self, nodes: Positions, liking: Array, size: Array, reach: Array) -> tuple[Array, Array]:
        """The nodes and actions to try, in order of node."""
        odds = np.exp(liking * np.where(_ending(nodes), 0.3, 1))
        promise = odds * reach * ((size >= _LEAST_DEALS) | _ending(nodes))
        likeliest = liking.argmax(0), np.arange(nodes.games)
        promise[likeliest] = 0
        action, node = np.nonzero(promise > _LEAST_REACH)
        order = np.argsort(-promise[action, node], kind="stable")
        order = order[size[node[order]].cumsum() <= self.spare]
        tried = np.zeros(liking.shape, bool)
        tried[likeliest] = tried[action[order], node[order]] = True
        edge_node, edge_action = np.nonzero(tried.T)
        return edge_node, edge_action


def _ending(now: Positions) -> Array:
    return now.points.max(0) >= TARGET
