"""The figures of the standard set: 90 cards and 10 nobles."""

from cardhall.games.gems.card import Card, Noble

# By tier and colour, each card as "points: cost". Ids run from c01 in this order.
_CARDS = {
    (1, "B"): "0: 3Y, 0: 2G 2Y, 0: 1W 2Y, 0: 1W 1G 1R 1Y, 0: 1W 1G 2R 1Y, 0: 1W 2G 2R, 0: 1B 3G 1R, 1: 4R",
    (1, "W"): "0: 2R 1Y, 0: 1B 1G 1R 1Y, 0: 1B 2G 1R 1Y, 0: 1B 3W 1Y, 0: 2B 2Y, 0: 2B 2G 1Y, 0: 3B, 1: 4G",
    (1, "G"): "0: 3R, 0: 1B 2R 2Y, 0: 1B 1W 1R 1Y, 0: 1B 1W 1R 2Y, 0: 1B 2W, 0: 2B 2R, 0: 3B 1W 1G, 1: 4Y",
    (1, "R"): "0: 1W 1R 3Y, 0: 2W 2R, 0: 2W 1G 2Y, 0: 3W, 0: 1B 1W 1G 1Y, 0: 1B 2W 1G 1Y, 0: 2B 1G, 1: 4W",
    (1, "Y"): "0: 1G 3R 1Y, 0: 2G 1R, 0: 3G, 0: 2W 2G, 0: 1B 1W 1G 1R, 0: 2B 1W 1G 1R, 0: 2B 2W 1R, 1: 4B",
    (2, "B"): "1: 2B 2G 3R, 1: 2B 3G 3Y, 2: 2W 1R 4Y, 2: 3B 5W, 2: 5B, 3: 6B",
    (2, "W"): "1: 3G 2R 2Y, 1: 3B 2W 3R, 2: 5R, 2: 5R 3Y, 2: 1G 4R 2Y, 3: 6W",
    (2, "G"): "1: 3W 2G 3R, 1: 3B 2W 2Y, 2: 5G, 2: 2B 4W 1Y, 2: 5B 3G, 3: 6G",
    (2, "R"): "1: 2W 2R 3Y, 1: 3B 2R 3Y, 2: 5Y, 2: 3W 5Y, 2: 4B 1W 2G, 3: 6R",
    (2, "Y"): "1: 3W 3G 2Y, 1: 2B 3W 2G, 2: 5G 3R, 2: 5W, 2: 1B 4G 2R, 3: 6Y",
    (3, "B"): "3: 3W 3G 3R 5Y, 4: 7W, 4: 3B 6W 3Y, 5: 3B 7W",
    (3, "W"): "3: 3B 3G 5R 3Y, 4: 7Y, 4: 3W 3R 6Y, 5: 3W 7Y",
    (3, "G"): "3: 3B 5W 3R 3Y, 4: 6B 3W 3G, 4: 7B, 5: 7B 3G",
    (3, "R"): "3: 5B 3W 3G 3Y, 4: 7G, 4: 3B 6G 3R, 5: 7G 3R",
    (3, "Y"): "3: 3B 3W 5G 3R, 4: 7R, 4: 3G 6R 3Y, 5: 7R 3Y",
}

# Ids run from n01 in this order.
_NOBLES = {
    "The Lantern Guild": "4R 4Y",
    "The Orchard Court": "3G 3R 3Y",
    "The Rose Gardens": "4G 4R",
    "The Sunrise Tower": "3W 3R 3Y",
    "The Salt Exchange": "4W 4Y",
    "The Dyers' Hall": "3B 3G 3R",
    "The Harbour Council": "3B 3W 3Y",
    "The Glacier Lodge": "3B 3W 3G",
    "The River Wardens": "4B 4G",
    "The Observatory": "4B 4W",
}
NOBLE_POINTS = 3
TARGET = 15


def _cost(text: str) -> dict[str, int]:
    return {color: int(count) for count, color in map(tuple, text.split())}


def _cards() -> tuple[Card, ...]:
    cards: list[Card] = []
    for (tier, color), row in _CARDS.items():
        for figures in row.split(","):
            points, cost = figures.split(":")
            cards.append(Card(color, _cost(cost), id=f"c{len(cards) + 1:02}", tier=tier, points=int(points)))
    return tuple(cards)


def _nobles() -> dict[str, Noble]:
    nobles = (
        Noble(f"n{number:02}", name, NOBLE_POINTS, tuple(_cost(cost).items()))
        for number, (name, cost) in enumerate(_NOBLES.items(), start=1)
    )
    return {noble.id: noble for noble in nobles}


CARDS = _cards()
NOBLES = _nobles()
