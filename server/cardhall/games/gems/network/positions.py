"""The rules of standard `gems` on arrays, for many games at once, in numpy or JAX.

The games are the last axis, so that each operation runs along whole rows of bytes. The players' arrays are
turned after each turn, so that row 0 is always the seat to move.
"""

from typing import NamedTuple

import numpy as np

from cardhall.games.gems.deal import PILE_BY_SEATS
from cardhall.games.gems.network.tables import (
    BUY,
    BUY_RESERVED,
    COLOR,
    COST,
    GAIN,
    NEED,
    NO_CARD,
    NOBLE,
    PASS,
    POINTS,
    RESERVE,
    RESERVE_BLIND,
    TAKE_TWO,
    TIER_OF,
    TIER_SIZE,
    TIER_START,
    Array,
    column,
    total,
)
from cardhall.games.gems.standard import NOBLE_POINTS, TARGET
from cardhall.games.gems.state import GEM_LIMIT

PACE_WEIGHT = 0.05
"""What `pace` counts for, beside the win."""
TURN, GIVING_BACK, CHOOSING_NOBLE = range(3)


class Positions(NamedTuple):
    deck: Array
    """All 90 cards, tier after tier, in the order in which they are drawn."""
    drawn: Array
    market: Array
    nobles: Array
    bank: Array
    gems: Array
    discounts: Array
    points: Array
    reserved: Array
    blind: Array
    turn: Array
    phase: Array
    passes: Array
    round: Array

    @property
    def seats(self) -> int:
        return len(self.points)

    @property
    def games(self) -> int:
        return len(self.turn)

    def pick(self, games: Array) -> "Positions":
        return Positions(*(array.take(games, -1) for array in self))

    def by_seat(self, by_row: Array) -> Array:
        """Values for the rows, put in the order of the seats."""
        rows = (column(*range(self.seats)) - self.turn) % self.seats
        return sum((rows == row) * values for row, values in enumerate(by_row))

    def by_row(self, by_seat: Array) -> Array:
        seats = (column(*range(self.seats)) + self.turn) % self.seats
        return sum((seats == seat) * values for seat, values in enumerate(by_seat))


def deal(seats: int, noise: Array) -> Positions:
    """New games, from 100 rows of uniform numbers."""
    xp = noise.__array_namespace__()

    def zeros(*shape: int) -> Array:
        return xp.zeros((*shape, noise.shape[1]), np.int8)

    deck = xp.argsort(noise[:NO_CARD] / 2 + TIER_OF[:, None], axis=0).astype(np.int8)
    return Positions(
        deck=deck,
        drawn=zeros(3) + 4,
        market=deck[(TIER_START + np.arange(4)).ravel()],
        nobles=xp.argsort(noise[NO_CARD:], axis=0) <= seats,
        bank=zeros(6) + column(*[PILE_BY_SEATS[seats]] * 5, 5),
        gems=zeros(seats, 6),
        discounts=zeros(seats, 5),
        points=zeros(seats),
        reserved=zeros(seats, 3) + NO_CARD,
        blind=zeros(seats, 3) > 0,
        turn=zeros(),
        phase=zeros(),
        passes=zeros(),
        round=zeros().astype(np.int16) + 1,
    )


def look_up(table: Array, index: Array) -> Array:
    xp = index.__array_namespace__()
    return xp.take(xp.asarray(table), index, axis=-1, mode="clip")


def at_least_zero(values: Array) -> Array:
    return values * (values > 0)  # numpy's `maximum` with a number is far slower.


def _willing(nobles: Array, discounts: Array) -> Array:
    return nobles & (discounts >= NEED[..., None]).all(1)


def legal(now: Positions) -> Array:
    """By action, whether it is open."""
    xp = now.turn.__array_namespace__()
    bank, gems, own = now.bank[:5], now.gems[0], now.reserved[0]
    takes = GAIN[:5, :TAKE_TWO, None]
    different = (bank[:, None] >= takes).all(0) & (xp.minimum(total(bank > 0), 3) == total(takes))
    room = (own == NO_CARD).any(0)
    cards = xp.concatenate([now.market, own])
    short = total(at_least_zero(look_up(COST, cards) - (now.discounts[0] + gems[:5])[:, None]))
    reserves = xp.concatenate([now.market != NO_CARD, now.drawn < TIER_SIZE]) & room
    moves = xp.concatenate([different, bank >= 4, reserves, (cards != NO_CARD) & (short <= gems[5])])
    return xp.concatenate(
        [
            xp.concatenate([moves, ~moves.any(0)[None]]) & (now.phase == TURN),
            (gems > 0) & (now.phase == GIVING_BACK),
            _willing(now.nobles, now.discounts[0]) & (now.phase == CHOOSING_NOBLE),
        ]
    )


def step(now: Positions, action: Array, last_round: int) -> tuple[Positions, Array]:
    """The positions after an action in each, and which games have ended."""
    xp, action = action.__array_namespace__(), action.astype(np.int8)

    def one_of(start: int, size: int) -> Array:
        return action == column(*range(start, start + size))

    slot, own_slot = one_of(RESERVE, 12) | one_of(BUY, 12), one_of(BUY_RESERVED, 3)
    buys, reserves = (action >= BUY) & (action < PASS), (action >= RESERVE) & (action < BUY)
    unseen, own = one_of(RESERVE_BLIND, 3), now.reserved[0]
    draws = (slot.reshape(3, 4, -1).any(1) | unseen) & (now.drawn < TIER_SIZE)
    [top] = xp.take_along_axis(now.deck, total(draws * (TIER_START + now.drawn))[None], 0)
    top = xp.where(draws.any(0), top, NO_CARD)
    card = total(slot * now.market) + total(own_slot * own) + unseen.any(0) * top
    bought = xp.where(buys, card, NO_CARD)

    price = at_least_zero(look_up(COST, bought) - now.discounts[0])
    paid = xp.minimum(price, now.gems[0, :5])
    wild = (reserves & (now.bank[5] > 0)) - total(price - paid)
    gain = look_up(GAIN, action) + xp.concatenate([-paid, wild[None]])
    gems, discounts = now.gems[0] + gain, now.discounts[0] + look_up(COLOR, bought)
    free = own == NO_CARD
    into = reserves & xp.stack([free[0], free[1] & ~free[0], free[2] & ~free[1] & ~free[0]])

    too_many = total(gems) > GEM_LIMIT
    willing = _willing(now.nobles, discounts) & ~too_many & (action < NOBLE)
    chooses = total(willing) > 1
    noble = (willing & ~chooses) | one_of(NOBLE, len(NEED))
    turn_ends = ~too_many & ~chooses

    def turned(rows: Array, mine: Array) -> Array:
        stays, moves_on = xp.concatenate([mine[None], rows[1:]]), xp.concatenate([rows[1:], mine[None]])
        return moves_on * turn_ends + stays * ~turn_ends

    points = turned(now.points, now.points[0] + look_up(POINTS, bought) + NOBLE_POINTS * total(noble))
    passes = xp.where(now.phase == TURN, (now.passes + 1) * (action == PASS), now.passes)
    round_ends = turn_ends & (now.turn == now.seats - 1)
    was_last = (points.max(0) >= TARGET) | (now.round >= last_round)
    after = Positions(
        deck=now.deck,
        drawn=now.drawn + draws,
        market=slot * top + ~slot * now.market,
        nobles=now.nobles & ~noble,
        bank=now.bank - gain,
        gems=turned(now.gems, gems),
        discounts=turned(now.discounts, discounts),
        points=points,
        reserved=turned(now.reserved, xp.where(into, card, xp.where(own_slot, NO_CARD, own))),
        blind=turned(now.blind, xp.where(into, unseen.any(0), now.blind[0] & ~own_slot)),
        turn=(now.turn + turn_ends) * ~round_ends,
        phase=too_many * np.int8(GIVING_BACK) + chooses * np.int8(CHOOSING_NOBLE),
        passes=passes,
        round=now.round + round_ends,
    )
    return after, (round_ends & was_last) | (turn_ends & (passes >= now.seats))


def shares(ended: Positions) -> Array:
    """By row, the share of the win: most points, and then fewest cards."""
    standing = 100 * ended.points.astype(np.int16) - total(ended.discounts, 1)
    best = (standing == standing.max(0)).astype(np.float32)
    return best / best.sum(0)


def pace(ended: Positions) -> Array:
    """By row, points and an early win: a lesser aim, which keeps a sure winner brisk and a loser trying."""
    points = ended.points.clip(max=TARGET).astype(np.float32) / TARGET
    return points - shares(ended) * (ended.round - 26).astype(np.float32) / 20
