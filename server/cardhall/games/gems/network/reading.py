"""From what a seat is sent to arrays: its position, and its moves."""

from collections.abc import Mapping
from typing import Any, get_args

import numpy as np

from cardhall.engine import SeatState
from cardhall.games.gems.colors import COLORS, KINDS
from cardhall.games.gems.network import tables
from cardhall.games.gems.network.positions import Positions
from cardhall.games.gems.network.tables import GAIN, NO_CARD, TIER_OF, TIER_SIZE, TIER_START, Array
from cardhall.games.gems.standard import CARDS, NOBLES
from cardhall.games.gems.state import RESERVE_LIMIT, Phase

_NUMBER: dict[str | None, int] = {card.id: number for number, card in enumerate(CARDS)} | {None: NO_CARD}
_TAKES = {tuple(gems): action for action, gems in enumerate(GAIN.T[: tables.RESERVE].tolist())}


def imagine(seen: SeatState, count: int, rng: np.random.Generator) -> Positions:
    """So many deals that agree with what the seat to move sees. Each unseen card is next equally often."""
    view, seat = seen["view"], seen["seat"]
    players = view["players"][seat:] + view["players"][:seat]
    market = [_NUMBER[card] for row in view["market"] for card in row]
    reserved, blind = np.full((len(players), RESERVE_LIMIT, count), NO_CARD, np.int8), []
    hidden: list[list[tuple[int, int]]] = [[], [], []]
    for row, player in enumerate(players):
        blind.append([False] * RESERVE_LIMIT)
        for place, held in enumerate(player["reserved"]):
            blind[row][place] = held["card"] is None
            if card := held["card"] if row else seen["private"]["reserved"][place]:
                reserved[row, place] = _NUMBER[card]
            else:
                hidden[held["tier"] - 1].append((row, place))
    shown = {*market, *reserved[..., 0].flat, *(_NUMBER[card] for each in players for card in each["cards"])}
    deck = np.full((NO_CARD, count), NO_CARD, np.int8)
    for tier, left in enumerate(view["decks"]):
        unseen = _rotations([n for n in range(NO_CARD) if TIER_OF[n] == tier and n not in shown], count, rng)
        end = int(TIER_START[tier, 0] + TIER_SIZE[tier, 0])
        deck[end - left : end] = unseen[:left]
        for (row, place), cards in zip(hidden[tier], unseen[left:], strict=False):
            reserved[row, place] = cards

    def alike(values: Any, kind: type = np.int8) -> Array:
        return np.repeat(np.array(values, kind)[..., None], count, -1)

    return Positions(
        deck=deck,
        drawn=TIER_SIZE - alike(view["decks"]),
        market=alike(market),
        nobles=alike([noble in view["nobles"] for noble in NOBLES], bool),
        bank=alike([view["bank"][kind] for kind in KINDS]),
        gems=alike([[player["gems"][kind] for kind in KINDS] for player in players]),
        discounts=alike([[player["discounts"][color] for color in COLORS] for player in players]),
        points=alike([min(player["points"], 100) for player in players]),  # A preset could outgrow a byte.
        reserved=reserved,
        blind=alike(blind, bool),
        turn=alike(seat),
        phase=alike(get_args(Phase).index(view["phase"])),
        passes=alike(0),  # The view does not count them.
        round=alike(view["round"], np.int16),
    )


def _rotations(cards: list[int], count: int, rng: np.random.Generator) -> Array:
    """`count` orders of the cards, as columns: a few shuffles, each cut at every place."""
    size = len(cards) or 1
    shuffles = rng.permuted(np.tile(np.array(cards, np.int8), (count // size + 1, 1)), axis=1)
    order = rng.permutation(count)
    return shuffles[order // size, (order + np.arange(len(cards))[:, None]) % size]


def actions_of(seen: SeatState, move: Mapping[str, Any]) -> list[int]:
    """One action, or one for each gem given back. A buy is taken to spend as few wilds as it can."""
    market = [card for row in seen["view"]["market"] for card in row]
    match move["type"]:
        case "take":
            return [_TAKES[tuple(move["gems"].get(kind, 0) for kind in KINDS)]]
        case "give_back":
            gems = move["gems"]
            return [tables.GIVE_BACK + n for n, kind in enumerate(KINDS) for _ in range(gems.get(kind, 0))]
        case "reserve" if move.get("card"):
            return [tables.RESERVE + market.index(move["card"])]
        case "reserve":
            return [tables.RESERVE_BLIND + move["tier"] - 1]
        case "buy":
            return [tables.BUY + (market + seen["private"]["reserved"]).index(move["card"])]
        case "noble":
            return [tables.NOBLE + list(NOBLES).index(move["noble"])]
    return [tables.PASS]
