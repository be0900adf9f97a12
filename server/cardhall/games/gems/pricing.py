"""What a card costs a given player. The library and both games price with these."""

from collections.abc import Iterable, Mapping
from functools import cache

from cardhall.games.gems.card import Card
from cardhall.games.gems.colors import COLORS, Counts

NO_GEMS = dict.fromkeys(COLORS, 0)


def uncovered(demands: Iterable[tuple[str, int]], cover: Mapping[str, int]) -> Counts:
    """What is left of a cost, colour by colour. After discounts that is the price; after means, the lack."""
    left = {}
    for color, count in demands:
        if count > cover[color]:
            left[color] = count - cover[color]
    return left


def means(gems: Mapping[str, int], discounts: Mapping[str, int]) -> Counts:
    """How much of each colour a player can cover without wilds."""
    return {color: gems[color] + discounts[color] for color in COLORS}


def covers(demands: Iterable[tuple[str, int]], cover: Mapping[str, int]) -> bool:
    """Whether nothing is `uncovered`."""
    for color, count in demands:  # noqa: SIM110
        if count > cover[color]:
            return False
    return True


def as_bits(gems: Mapping[str, int], discounts: Mapping[str, int] = NO_GEMS) -> int:
    """One bit for each gem or discount: a colour's first, second and so on each have a place of their own.

    So `cost & ~means` has a bit for each gem that is lacking, which prices a whole market quickly.
    """
    bits = 0
    for color in COLORS:
        bits = bits << 1 | _spaced_bits(gems[color] + discounts[color])
    return bits


@cache
def _spaced_bits(count: int) -> int:
    return sum(1 << len(COLORS) * place for place in range(count))


def basket_prices(cards: Iterable[Card], discounts: Mapping[str, int]) -> list[Counts]:
    """The price of each card when they are bought in this order, each discounting the next."""
    running = {color: discounts[color] for color in COLORS}
    prices = []
    for card in cards:
        prices.append(uncovered(card.demands, running))
        running[card.color] += 1
    return prices


def total(prices: list[Counts]) -> Counts:
    return {color: count for color in COLORS if (count := sum(price.get(color, 0) for price in prices))}
