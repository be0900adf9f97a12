"""What the seat to move can see, as whole numbers. A rival's blind card shows only its tier."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cardhall.games.gems.network.positions import Positions, at_least_zero, deal, look_up
from cardhall.games.gems.network.tables import (
    COLOR,
    COST,
    NEED,
    NO_CARD,
    POINTS,
    TIER,
    TIER_SIZE,
    Array,
    column,
    total,
)
from cardhall.games.gems.standard import NOBLE_POINTS, TARGET

GROUP = np.repeat(np.arange(7), [4, 4, 4, 3, 3, 3, 3])
"""Of each place for a card: the market by tier, and then each row's three reserved cards."""

_PULL = 48
_PULL_AT = np.array([0, *(round(_PULL / (1 + distance)) for distance in range(1, 10))], np.int8)
"""How much a noble draws a player to its colours, by the cards that they still lack."""

Part = tuple[Array, int]
"""Values, and the unit by which the network divides them."""


class Features(NamedTuple):
    """Each player's part comes last, row by row, so a small table uses the first of the same weights."""

    cards: Array
    """By feature, place and game."""
    table: Array


def _parts(now: Positions) -> tuple[list[Part], list[Part]]:
    xp, seats, games = now.turn.__array_namespace__(), now.seats, now.games
    group = GROUP[: 12 + 3 * seats, None]
    places = xp.concatenate([now.market, now.reserved.reshape(-1, games)])
    blind = xp.concatenate([xp.zeros((12, games), bool), now.blind.reshape(-1, games)])
    hidden = blind & (group > 3)
    cards = places * ~hidden + np.int8(NO_CARD) * hidden
    cost, color, points = look_up(COST, cards), look_up(COLOR, cards), look_up(POINTS, cards)
    known, demand = cards != NO_CARD, total(cost[:, 4:12] >= 4, 1)

    def of_its_color(by_color: Array) -> Array:
        return total(color * by_color[:, None])

    of_cards: list[Part] = [
        (places != NO_CARD, 1),
        (blind, 1),
        (look_up(TIER, places), 1),
        (xp.broadcast_to(np.arange(5)[:, None, None] == at_least_zero(group - 2), cost.shape), 1),
        (points, 3),
        (color, 1),
        (cost, 4),
        (of_its_color(demand), 2),
    ]
    of_table: list[Part] = [
        (now.bank, 4),
        (now.bank[:, None] >= column(1, 2, 4), 1),
        (now.phase == column(0, 1, 2), 1),
        (xp.broadcast_to(seats == column(2, 3, 4), (3, games)), 1),
        (now.turn == column(0, 1, 2, 3), 1),
        (now.round.clip(max=40), 20),
        (now.passes > 0, 1),
        (now.points.max(0) >= TARGET, 1),
        *((TIER_SIZE[tier] - now.drawn[tier], int(TIER_SIZE[tier, 0])) for tier in range(3)),
        (demand, 2),
        (now.nobles, 1),
    ]
    for row in range(seats):
        gems, discounts, score = now.gems[row], now.discounts[row], now.points[row]
        lacks = at_least_zero(NEED[..., None] - discounts) * now.nobles[:, None]
        distance = total(lacks, 1)
        pull = total((lacks > 0) * look_up(_PULL_AT, distance)[:, None])
        brings_noble = of_its_color(((lacks == 1) & (distance == 1)[:, None]).any(0))
        price = at_least_zero(cost - discounts[:, None])
        short = at_least_zero(price - gems[:5, None])
        missing = total(short) - gems[5]
        of_cards += [(short, 3)] if row < 2 else []
        of_cards += [
            (total(price), 7),
            (at_least_zero(missing), 5),
            (known & (missing <= 0), 1),
            (known & (missing == 1), 1),
            (short.max(0), 4),
            (total(at_least_zero(short - now.bank[:5, None])), 3),
            (brings_noble, 1),
            (known & (score + points + NOBLE_POINTS * brings_noble >= TARGET), 1),
            (of_its_color(pull), _PULL),
        ]
        of_table += [
            (distance, 8),
            (pull, _PULL),
            (xp.ones(games, bool), 1),
            (now.turn + row < seats, 1),  # Has yet to move in this round.
            (gems, 3),
            (total(gems), 10),
            (total(gems) >= column(8, 9, 10, 11), 1),
            (discounts, 3),
            (total(discounts), 10),
            (score, 10),
            (score >= column(3, 6, 9, *range(10, 19)), 1),
            (total(now.reserved[row] != NO_CARD) > column(0, 1, 2), 1),
        ]
    return (
        [(values.reshape(-1, len(group), games), unit) for values, unit in of_cards],
        [(values.reshape(-1, games), unit) for values, unit in of_table],
    )


def features(now: Positions) -> Features:
    xp = now.turn.__array_namespace__()
    return Features(
        *(xp.concatenate([values for values, _ in parts], dtype=np.int8) for parts in _parts(now))
    )


@cache
def units() -> Features:
    """Of every feature at a full table."""
    both = _parts(deal(4, np.zeros((100, 1))))
    return Features(
        *(np.array([unit for values, unit in parts for _ in values], np.float32) for parts in both)
    )
