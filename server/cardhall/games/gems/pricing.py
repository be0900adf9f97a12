"""What a card costs a given player. The library and both games price with these."""

from collections.abc import Iterable, Mapping

from cardhall.games.gems.card import Card
from cardhall.games.gems.colors import COLORS, Counts


def uncovered(demands: Iterable[tuple[str, int]], cover: Mapping[str, int]) -> Counts:
    """What is left of a cost, colour by colour. After discounts that is the price; after means, the lack."""
    return {color: count - cover[color] for color, count in demands if count > cover[color]}


def means(gems: Mapping[str, int], discounts: Mapping[str, int]) -> Counts:
    """How much of each colour a player can cover without wilds."""
    return {color: gems[color] + discounts[color] for color in COLORS}


def covers(demands: Iterable[tuple[str, int]], cover: Mapping[str, int], wilds: int = 0) -> bool:
    """Whether so many wilds make up all that is `uncovered`. It builds nothing: every turn asks it often."""
    for color, count in demands:
        if count > cover[color]:
            wilds -= count - cover[color]
            if wilds < 0:
                return False
    return True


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
