"""What the load generator is asked to play, and what it counts."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

from cardhall.client.session import Json
from cardhall.protocol.encodings import MSGPACK, Encoding


@dataclass(frozen=True)
class Workload:
    game: str
    rooms: int = 100
    seats: int = 4
    options: Json = field(default_factory=dict)
    encoding: Encoding = MSGPACK
    choose: Callable[[list[Json]], Json] = random.choice
    """Picks one of the legal moves."""
    moves_per_s: float | None = None
    """Over all rooms. With none, each room moves as soon as it can."""


@dataclass
class Tally:
    games: int = 0
    bytes_received: int = 0
    latencies_s: list[float] = field(default_factory=list)
    """For each move, the time from sending it until every seat had its update."""

    @property
    def moves(self) -> int:
        return len(self.latencies_s)

    def clear(self) -> None:
        self.games = self.bytes_received = 0
        self.latencies_s.clear()
