"""A bot for gems: it buys the best card that it can, and otherwise takes the gems that it has fewest of."""

from typing import Any

Json = dict[str, Any]


def choose(state: Json) -> Json:
    view = state["view"]
    held = view["players"][state["seat"]]["gems"]
    tiers = {card: tier for tier, row in enumerate(view["market"], start=1) for card in row}

    def worth(move: Json) -> float:
        if move["type"] == "buy":
            return 10 + tiers.get(move["card"], 1)
        if move["type"] == "take":
            return sum(1 / (1 + held.get(colour, 0)) for colour in move["gems"])
        return 0

    moves: list[Json] = state["legal"]
    return max(moves, key=worth)
