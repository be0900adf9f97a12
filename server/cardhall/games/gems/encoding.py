"""`gems` as numbers. A card is known by where it lies and what it costs, so custom cards work too."""

from collections.abc import Mapping
from itertools import combinations, combinations_with_replacement
from typing import Any

from cardhall.engine import Encoder, SeatState
from cardhall.games.gems.colors import COLORS, KINDS
from cardhall.games.gems.standard import CARDS, NOBLES
from cardhall.games.gems.state import GEM_LIMIT, RESERVE_LIMIT

_MOST_SEATS = 4
_ROW = 4
_MARKET = 3 * _ROW
_DEAREST = 7
_MOST_POINTS = 5
_TALLEST_DECK = 40
_LONG_GAME = 200


def _face(tier: int, color: str | None, points: int, cost: Mapping[str, int]) -> list[float]:
    prices = (cost.get(kind, 0) / _DEAREST for kind in COLORS)
    return [tier / 3, points / _MOST_POINTS, *(color == kind for kind in COLORS), *prices]


_FACES = {card.id: _face(card.tier, card.color, card.points, card.cost) for card in CARDS}
_BACKS = [_face(tier, None, 0, {}) for tier in range(4)]
_NO_CARD = _BACKS[0]

_ACTIONS = [
    *(("take", *colors) for count in (3, 2, 1) for colors in combinations(COLORS, count)),
    *(("take", color, color) for color in COLORS),
    *(("reserve", place) for place in range(_MARKET)),
    *(("reserve blind", tier) for tier in (1, 2, 3)),
    *(("buy", place) for place in range(_MARKET + RESERVE_LIMIT)),
    *(("give_back", *gems) for count in (1, 2, 3) for gems in combinations_with_replacement(KINDS, count)),
    *(("noble", noble) for noble in NOBLES),
    ("pass",),
]
_NUMBERS = {action: number for number, action in enumerate(_ACTIONS)}


def observe(seen: SeatState) -> list[float]:
    view, seat, custom = seen["view"], seen["seat"], seen["options"].get("cards") or ()
    faces = {card["id"]: _face(card["tier"], card["color"], card["points"], card["cost"]) for card in custom}
    faces = faces or _FACES
    numbers: list[float] = [
        *(view["phase"] == phase for phase in ("turn", "give_back", "noble")),
        view["last_round"],
        view["round"] / _LONG_GAME,
        seat / (_MOST_SEATS - 1),
        *(view["bank"][kind] / _DEAREST for kind in KINDS),
        *(count / _TALLEST_DECK for count in view["decks"]),
        *(noble in view["nobles"] for noble in NOBLES),
    ]
    for row in view["market"]:
        for card in row:
            numbers += _NO_CARD if card is None else faces[card]
    players = view["players"][seat:] + view["players"][:seat]
    own = _holdings(players[0], [faces[card] for card in seen["private"]["reserved"]], seen)
    numbers += own
    for rival in players[1:]:
        held = [
            _BACKS[one["tier"]] if one["card"] is None else faces[one["card"]] for one in rival["reserved"]
        ]
        numbers += _holdings(rival, held, seen)
    return numbers + [0.0] * (len(own) * (_MOST_SEATS - len(players)))


def _holdings(player: dict[str, Any], reserved: list[list[float]], seen: SeatState) -> list[float]:
    numbers = [
        1,  # The seat is taken.
        player["points"] / (2 * seen["options"]["target"]),
        *(player["gems"][kind] / GEM_LIMIT for kind in KINDS),
        *(player["discounts"][color] / (len(CARDS) / len(COLORS)) for color in COLORS),
    ]
    for face in reserved + [_NO_CARD] * (RESERVE_LIMIT - len(reserved)):
        numbers += face
    return numbers


def action_of(seen: SeatState, move: dict[str, Any]) -> int:
    kind = move["type"]
    if gems := move.get("gems"):
        return _NUMBERS[kind, *[gem for gem in KINDS if gem in gems for _ in range(gems[gem])]]
    if "card" in move:
        low, middle, high = seen["view"]["market"]
        return _NUMBERS[kind, (low + middle + high + seen["private"]["reserved"]).index(move["card"])]
    if "tier" in move:
        return _NUMBERS["reserve blind", move["tier"]]
    return _NUMBERS[(kind, move["noble"]) if kind == "noble" else (kind,)]


ENCODER = Encoder(observe, action_of, len(_ACTIONS))
