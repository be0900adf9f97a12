"""What the network does for `gems`: the `expert` level, hints and reviews."""

from collections.abc import Mapping
from random import Random
from typing import Any

from cardhall.engine import Judgement, SeatState
from cardhall.games.gems.bots import hard_bot
from cardhall.games.gems.standard import TARGET


def knows(game: str, target: int, cards: object) -> bool:
    return game == "gems" and target == TARGET and cards is None


def _knows_room(seen: SeatState) -> bool:
    return knows(seen["game"], seen["options"]["target"], seen["options"].get("cards"))


# Each function imports the network itself, since a server with no expert at work does without numpy.


def expert_bot(seen: SeatState, rng: Random) -> dict[str, Any] | None:
    if not _knows_room(seen):
        return hard_bot(seen, rng)
    from cardhall.games.gems.network.player import HEATS, by_search
    from cardhall.games.gems.network.weights import shipped

    # With more seats, the last heat could take a move past a second.
    return by_search(shipped(), seen, rng, HEATS if len(seen["seats"]) == 2 else HEATS[:-1])


def hint(seen: SeatState) -> dict[str, Any] | None:
    return {"moves": [expert_bot(seen, Random(0))]} if _knows_room(seen) else None


def review_move(seen: SeatState, move: Mapping[str, Any]) -> Judgement:
    from cardhall.games.gems.network.judging import judge_move
    from cardhall.games.gems.network.weights import shipped

    return judge_move(shipped(), seen, move)
