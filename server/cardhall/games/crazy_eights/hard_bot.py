"""Deals the unseen cards many times, and plays each sensible move to the end on the same deals."""

from math import sqrt
from random import Random
from typing import Any

from cardhall.engine import SeatState
from cardhall.games.crazy_eights.medium_bot import medium_bot, ranked_plays
from cardhall.games.crazy_eights.playout import Playouts

EFFORT = 600_000
"""Cards handled for one move. Counting these, not seconds, makes the move the same on every machine."""

_MOST_CANDIDATES = 6
_LARGEST_HAND = 60  # Beyond this, which takes a custom deck, an imagined game is too slow.
_DEALS_A_HEAT = 40
_DOUBT_TO_DROP = 2.0
_DOUBT_TO_OVERRULE = 0.7


def hard_bot(seen: SeatState, rng: Random, effort: int = EFFORT) -> dict[str, Any]:
    moves = _candidates(seen)
    if len(moves) < 2 or max(seen["view"]["counts"]) > _LARGEST_HAND:
        return medium_bot(seen, rng)
    playouts = Playouts(seen, rng)
    wins: dict[int, list[bool]] = {n: [] for n in range(len(moves))}
    deals = 0
    while len(wins) > 1 and playouts.effort < effort:
        playouts.redeal()
        for n, results in wins.items():
            results.append(playouts.wins_after(moves[n]))
        if (deals := deals + 1) % _DEALS_A_HEAT == 0:
            leader = max(wins.values(), key=sum)
            wins = {n: results for n, results in wins.items() if _lead(leader, results) < _DOUBT_TO_DROP}
    # The rule of thumb stands unless the evidence is against it.
    best, usual = max(wins, key=lambda n: sum(wins[n])), min(wins)
    return moves[best if _lead(wins[best], wins[usual]) > _DOUBT_TO_OVERRULE else usual]


def _candidates(seen: SeatState) -> list[dict[str, Any]]:
    plays = ranked_plays(seen)
    held = {suit for rank, suit in seen["private"]["hand"] if rank != "8"}
    ordinary = [play for play in plays if "suit" not in play]
    if ordinary or not plays:
        return ordinary[:_MOST_CANDIDATES]
    # Only an eight fits: name a suit that is held, or draw to save it.
    named = [play for play in plays if play["suit"] in held and play["card"] == plays[0]["card"]]
    return named and named + [move for move in seen["legal"] if move["type"] == "draw"]


def _lead(first: list[bool], second: list[bool]) -> float:
    """By how many standard errors the first won more, over the deals on which the two differ."""
    differing = sum(a != b for a, b in zip(first, second, strict=True))
    return (sum(first) - sum(second)) / sqrt(differing or 1)
