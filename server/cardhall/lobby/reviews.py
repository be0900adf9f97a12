"""The reviews under way, and the latest that are done. They have workers of their own, behind the bots'."""

import asyncio
import math
from collections import Counter, OrderedDict
from hashlib import sha256

from cardhall.engine import Refusal
from cardhall.engine.record_files import Record
from cardhall.limiter import Limiter
from cardhall.lobby.replays import record_json
from cardhall.protocol import limits
from cardhall.protocol.errors import RateLimited, Unavailable
from cardhall.protocol.reviews import Progress, Review
from cardhall.rooms.services import Services

_KEPT = 200


class Reviewing:
    """One review, which any number may follow."""

    def __init__(self) -> None:
        self.news: Progress | Review | Refusal | None = None
        self._changed = asyncio.Event()

    def tell(self, news: Progress | Review | Refusal) -> None:
        self.news = news
        self._changed.set()
        self._changed = asyncio.Event()

    async def changed_from(self, news: object) -> None:
        if self.news is news:
            await self._changed.wait()


class Reviews:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._running: dict[bytes, Reviewing] = {}
        self._done: OrderedDict[bytes, Reviewing] = OrderedDict()
        self._askers: Counter[str] = Counter()

    async def of(self, record: Record, asker: str, seconds_rate: Limiter) -> Reviewing:
        """Joins the review of that record, or else starts it and charges the asker for its time."""
        rules = self._services.games.get(record.game, record.rules_version)
        key = sha256(await record_json(record, self._services.pacer)).digest()
        if known := self._running.get(key) or self._done.get(key):
            return known
        seconds_rate.check(asker)
        if self._askers[asker] >= limits.REVIEWS_AN_ADDRESS:
            raise RateLimited(
                f"Your address has {limits.REVIEWS_AN_ADDRESS} reviews under way. Try again soon."
            )
        if len(self._running) >= limits.REVIEWS_WAITING:
            raise Unavailable("The server is busy with other reviews. Try again in a few minutes.")
        reviewing = self._running[key] = Reviewing()
        self._askers[asker] += 1

        async def run() -> None:
            seconds = 0.0

            def note(progress: Progress) -> None:
                nonlocal seconds
                seconds = progress.seconds
                reviewing.tell(progress)

            try:
                reviewing.tell(await self._services.review_pool.review(rules, record, note))
                self._done[key] = reviewing
                if len(self._done) > _KEPT:
                    self._done.popitem(last=False)
            except Refusal as refusal:
                reviewing.tell(refusal)
            finally:
                del self._running[key]
                self._askers -= Counter([asker])
                seconds_rate.spend(asker, math.floor(seconds) + 1)

        self._services.tasks.start_soon(run)
        return reviewing
