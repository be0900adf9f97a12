"""The way to any room in a hall of several nodes: to this node's own, or through the relay to its owner."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TypeVar

import anyio
import msgspec

from cardhall.cluster.back import Back
from cardhall.cluster.front import Front
from cardhall.cluster.lease import Lease, process_of
from cardhall.cluster.messages import Question
from cardhall.cluster.relay import Relay
from cardhall.cluster.trunks import Exchange
from cardhall.engine.records import Record
from cardhall.lobby.directory import Directory
from cardhall.protocol.errors import Refusal
from cardhall.protocol.messages import Result
from cardhall.rooms.audience import Listener
from cardhall.rooms.requests import Request
from cardhall.rooms.room import Room
from cardhall.rooms.services import Services
from cardhall.storage import StorageError
from cardhall.storage.shared import SharedJournal

T = TypeVar("T")

_RETRY_S = 0.1
_ADOPT_EVERY_S = 30

log = logging.getLogger("cardhall")


class Node:
    """With no relay it is a single server that waits for rooms which the one before it still holds."""

    def __init__(self, services: Services, journal: SharedJournal, relay: Relay | None) -> None:
        self._services = services
        self._journal = journal
        self._relay = relay
        self._process = f"{services.chance.getrandbits(64):016x}"
        self._own = Directory(services)
        self._lease = Lease(journal, services.clock, self._process, self._own.evict_all, self._note_nodes)
        self._exchange = relay and Exchange(
            relay, journal.hall_id, self._process, services.clock, lambda t: Back(t, services, self._own)
        )
        self._fronts: dict[str, Front] = {}
        self._front_of: dict[object, Front] = {}
        """For each socket whose room is elsewhere."""
        self._nodes: frozenset[str] = frozenset()
        self._nodes_changed = anyio.Event()
        services.may_answer = self._lease.holds

    @property
    def loaded(self) -> Mapping[str, Room]:
        return self._own.loaded

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as parts:
            if self._relay and (exchange := self._exchange):
                await parts.enter_async_context(
                    self._relay.listening(exchange.address_of(self._process), exchange.deliver)
                )
            await self._lease.begin()
            parts.push_async_callback(self._hand_over)
            tasks = await parts.enter_async_context(anyio.create_task_group())
            parts.callback(tasks.cancel_scope.cancel)
            for job in (self._lease.keep, self._adopt_orphans):
                tasks.start_soon(job)
            if self._exchange:
                tasks.start_soon(self._exchange.send_forever)
                tasks.start_soon(self._exchange.beat_forever)
            yield

    async def send(self, code: str, request: Request) -> None:
        try:
            front = self._front_of.get(request.sender) or await self._locate(code)
        except Refusal as refusal:
            request.sender.answer(Result.refused(request.id, refusal))
            return
        if front:
            front.forward(code, request)
        else:
            await self._own.send(code, request)

    def offer(self, code: str, request: Request) -> bool:
        if front := self._front_of.get(request.sender):
            front.forward(code, request)
            return True
        return self._own.offer(code, request)

    async def subscribe(self, code: str, listener: Listener, since: int | None) -> None:
        async def elsewhere(front: Front) -> None:
            await front.subscribe(code, listener, since)
            self._front_of[listener] = front

        await self._wherever(code, lambda: self._own.subscribe(code, listener, since), elsewhere)

    def unsubscribe(self, code: str, listener: Listener) -> None:
        if front := self._front_of.pop(listener, None):
            front.unsubscribe(listener)
        else:
            self._own.unsubscribe(code, listener)

    async def state_json(self, code: str, player: str | None) -> bytes:
        return await self._wherever(
            code, lambda: self._own.state_json(code, player), lambda front: front.ask(code, player, "state")
        )

    async def record(self, code: str) -> Record:
        return await self._wherever(
            code, lambda: self._own.record(code), _asking(code, None, "record", Record)
        )

    async def hint(self, code: str, player: str) -> Mapping[str, Any]:
        elsewhere = _asking(code, player, "hint", dict[str, Any])
        return await self._wherever(code, lambda: self._own.hint(code, player), elsewhere)

    async def awaits_opponent(self, code: str, seeker: str) -> bool:
        elsewhere = _asking(code, seeker, "awaits_opponent", bool)
        return await self._wherever(code, lambda: self._own.awaits_opponent(code, seeker), elsewhere)

    def unload_idle(self, idle_ms: float = 0) -> None:
        self._own.unload_idle(idle_ms)

    async def _wherever(
        self, code: str, here: Callable[[], Awaitable[T]], elsewhere: Callable[[Front], Awaitable[T]]
    ) -> T:
        """Reading changes nothing, so it is tried again through a failover, until the caller gives up."""
        while True:
            try:
                front = await self._locate(code)
                return await (elsewhere(front) if front else here())
            except Refusal as refusal:
                if refusal.code != "unavailable" or not self._own.open:
                    raise
            await anyio.sleep(_RETRY_S)

    async def _locate(self, code: str) -> Front | None:
        """The way to the room's owner, or None if that is this node."""
        while code not in self._own.loaded:
            try:
                claim = await self._journal.claim(code)
            except StorageError:
                raise Refusal("unavailable", "The server's database failed. Send that again.") from None
            if claim is None:
                raise Refusal("no_such_room", f"There is no room {code}.")
            if claim.owner == self._lease.node and self._lease.holds():
                self._own.load(code, after_downtime=claim.taken_over)
            elif claim.owner and process_of(claim.owner) != self._process and self._exchange:
                return self._front_to(claim.owner, self._exchange)
            else:
                await anyio.sleep(_RETRY_S)
        return None

    def _front_to(self, owner: str, exchange: Exchange) -> Front:
        front = self._fronts.get(owner)
        if front is None or not front.trunk.open:
            trunk = exchange.dial(process_of(owner))
            front = trunk.end = self._fronts[owner] = Front(trunk)
        return front

    def _note_nodes(self, nodes: frozenset[str]) -> None:
        # Not one that was never listed: it may have enrolled after the list was made.
        for owner, front in list(self._fronts.items()):
            if self._exchange and (owner in self._nodes - nodes or not front.trunk.open):
                self._exchange.cut(self._fronts.pop(owner).trunk)
        if nodes != self._nodes:
            self._nodes = nodes
            self._nodes_changed.set()

    async def _adopt_orphans(self) -> None:
        """A room with a clock running or a bot to move cannot wait for someone to ask for it."""
        while True:
            self._nodes_changed, rest_s = anyio.Event(), _ADOPT_EVERY_S
            try:
                orphans = [code for code in await self._journal.rooms_to_wake() if code not in self.loaded]
                # Every node is doing this, and in different orders they share the rooms out.
                self._services.chance.shuffle(orphans)
                for code in orphans:
                    claim = await self._journal.claim(code)
                    if claim and claim.owner == self._lease.node:
                        self._own.load(code, after_downtime=claim.taken_over)
            except (StorageError, Refusal):
                rest_s = 1
            with anyio.move_on_after(rest_s):
                await self._nodes_changed.wait()

    async def _hand_over(self) -> None:
        """Frees the rooms first, so that the clients whom the other nodes then turn away find new owners."""
        self._lease.end()
        self._own.close()
        self._own.evict_all()
        with anyio.CancelScope(shield=True):
            with suppress(StorageError):  # The lease will run out by itself.
                await self._journal.retire()
            if self._exchange:
                await self._exchange.hang_up()


def _asking(
    code: str, player: str | None, question: Question, kind: type[T]
) -> Callable[[Front], Awaitable[T]]:
    async def ask(front: Front) -> T:
        return msgspec.json.decode(await front.ask(code, player, question), type=kind)

    return ask
