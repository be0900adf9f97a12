"""What every room is given."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from anyio.abc import TaskGroup

from cardhall.bots.pool import ThinkingPool
from cardhall.clock import Clock
from cardhall.engine import Registry
from cardhall.hearing import Hearing
from cardhall.limiter import Limiter
from cardhall.pacer import Pacer
from cardhall.protocol.limits import Limits
from cardhall.rooms.metrics import Metrics
from cardhall.storage import Journal

# No letters that look or sound like digits, and no vowels, so no words.
CODE_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 6


class PlayerRates:
    """What is counted by player, in whichever room."""

    def __init__(self, limits: Limits, clock: Clock, on: bool) -> None:
        self.on = on
        self.rematches = Limiter(limits.rematches if on else None, "rematches", clock)
        self.commands = Limiter(limits.commands if on else None, "commands other than moves", clock)
        self.catch_up = Limiter(limits.catch_up_mib if on else None, "requests for this long log", clock)
        self.chat = Limiter(limits.chat if on else None, "chat messages", clock)
        self.refusals = Limiter(limits.refusals if on else None, "refused commands", clock)


@dataclass
class Services:
    journal: Journal
    games: Registry
    clock: Clock
    hearing: Hearing
    limits: Limits
    rates: PlayerRates
    tasks: TaskGroup
    pool: ThinkingPool
    review_pool: ThinkingPool
    started_at: int
    """Wall time. What passed before it is downtime, which is charged to no one."""
    bot_pace: float
    on_finished: Callable[[str, bool], None]
    """Given a room's code, and whether it is rated."""
    may_answer: Callable[[], bool] | None = None
    """Among several nodes, whether this one's lease still holds."""
    on_sleep: Callable[[int], None] = lambda wake_at: None
    on_fixture: Callable[[str], None] = lambda tournament: None
    """One of that tournament's games has begun or ended."""
    on_nodes: Callable[[], None] = lambda: None
    """A node has come or gone."""
    pacer: Pacer = field(init=False)
    metrics: Metrics = field(default_factory=Metrics)
    chance: Random = field(default_factory=secrets.SystemRandom)
    """For codes, seeds and bots. Never a room's own shuffler."""

    def __post_init__(self) -> None:
        self.pacer = Pacer(self.clock)

    def new_code(self) -> str:
        return "".join(self.chance.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))

    def new_seed(self) -> str:
        return f"{self.chance.getrandbits(256):064x}"
