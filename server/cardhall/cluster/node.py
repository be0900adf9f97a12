"""The way to any room in a hall of several nodes: to this node's own, or through the relay to its owner."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, TypeVar

import anyio
import msgspec

from cardhall.cluster.echo import Echo
from cardhall.cluster.lease import Lease, process_of
from cardhall.cluster.messages import Question
from cardhall.cluster.peers import Peers
from cardhall.cluster.relay import Relay
from cardhall.cluster.remote_clients import RemoteClients
from cardhall.cluster.remote_rooms import RemoteRooms
from cardhall.cluster.stranded import Seats, Stranded
from cardhall.engine.record_files import Record
from cardhall.lobby.directory import Directory
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import DamagedRoom, NoSuchGame, NoSuchRoom, Refusal, Unavailable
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
_ADOPTING_S = 1
"""One room that is slow to load does not hold up the rest."""

log = logging.getLogger("cardhall")


class Node:
    """With no relay it is a single server that waits for rooms which the one before it still holds."""

    def __init__(self, services: Services, journal: SharedJournal, relay: Relay | None) -> None:
        self._services = services
        self._journal = journal
        self._relay = relay
        self._process = f"{services.chance.getrandbits(64):016x}"
        self._own = Directory(services)
        self._stranded = Stranded(services.clock, self._own.loaded)
        self._echo = Echo(services, lambda: self._lease.holds() and self._lease.is_alone_among(self._nodes))
        self._lease: Lease = Lease(
            journal, services.clock, self._process, self._own.evict_all, self._note_nodes, self._is_cut_off
        )
        self._peers = relay and Peers(
            relay,
            journal.hall_id,
            self._process,
            services.clock,
            lambda link: RemoteClients(link, services, self._own, self._stranded),
            self._echo.note_return,
        )
        self._remotes: dict[str, RemoteRooms] = {}
        self._remote_of: dict[object, RemoteRooms] = {}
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
            if self._relay and (peers := self._peers):
                await parts.enter_async_context(
                    self._relay.listening(peers.address_of(self._process), peers.deliver)
                )
            await self._lease.begin()
            parts.push_async_callback(self._hand_over)
            tasks = await parts.enter_async_context(anyio.create_task_group())
            parts.callback(tasks.cancel_scope.cancel)
            for job in (self._lease.keep, self._adopt_orphans):
                tasks.start_soon(job)
            tasks.start_soon(self._stranded.keep_waiting, self._on_silent_links, self._is_cut_off)
            if self._peers:
                tasks.start_soon(self._echo.keep_calling, self._call_echo)
                tasks.start_soon(self._peers.send_forever)
                tasks.start_soon(self._peers.beat_forever)
            yield

    async def send(self, code: str, request: Request) -> None:
        try:
            remote = self._remote_of.get(request.sender) or await self._locate(code)
        except Refusal as refusal:
            request.sender.answer(Result.refused(request.id, refusal))
            return
        if remote:
            remote.forward(code, request)
        else:
            await self._own.send(code, request)

    def offer(self, code: str, request: Request) -> bool:
        if remote := self._remote_of.get(request.sender):
            remote.forward(code, request)
            return True
        return self._own.offer(code, request)

    async def subscribe(self, code: str, listener: Listener, since: int | None) -> None:
        async def elsewhere(remote: RemoteRooms) -> None:
            await remote.subscribe(code, listener, since)
            self._remote_of[listener] = remote

        await self._wherever(code, lambda: self._own.subscribe(code, listener, since), elsewhere)

    def unsubscribe(self, code: str, listener: Listener) -> None:
        if remote := self._remote_of.pop(listener, None):
            remote.unsubscribe(listener)
        else:
            self._own.unsubscribe(code, listener)

    async def state_json(self, code: str, player: str | None) -> bytes:
        return await self._wherever(
            code, lambda: self._own.state_json(code, player), lambda remote: remote.ask(code, player, "state")
        )

    async def record(self, code: str) -> Record:
        return await self._wherever(
            code, lambda: self._own.record(code), _asking(code, None, "record", Record)
        )

    async def hint(self, code: str, player: str) -> Mapping[str, Any]:
        elsewhere = _asking(code, player, "hint", dict[str, Any])
        return await self._wherever(code, lambda: self._own.hint(code, player), elsewhere)

    async def wake(self, code: str, command: dict[str, Any] | None = None) -> None:
        if not await self._locate(code):
            await self._own.wake(code, command)
        elif command:
            raise Unavailable(f"Another server has room {code}.")

    async def order(self, code: str, command: dict[str, Any]) -> None:
        if remote := await self._locate(code):
            await remote.ask(code, None, "order", JSON.encode(command))
        else:
            await self._own.wake(code, command)

    def unload_idle(self, idle_ms: float = -1) -> None:
        self._own.unload_idle(idle_ms)

    def check_health(self) -> None:
        if self._lease.stands_aside:
            raise Unavailable("This server is cut off from Redis, and so from the hall's rooms. Try again.")

    def _is_cut_off(self) -> bool:
        return self._echo.cut_off

    def _call_echo(self) -> None:
        assert self._peers
        self._peers.send_echo()
        if self._lease.stands_aside:  # It can store no command, and `/healthz` must say so.
            self._services.metrics.append_failed_at = self._services.clock.steady_ms()

    def _on_silent_links(self) -> Seats:
        ends = self._peers.overdue() if self._peers else []
        return [seat for end in ends if isinstance(end, RemoteClients) for seat in end.seats()]

    def _load(self, code: str, taken_over: bool) -> None:
        self._own.load(code, after_downtime=taken_over)
        if taken_over:
            self._stranded.add(code)

    async def _wherever(
        self, code: str, here: Callable[[], Awaitable[T]], elsewhere: Callable[[RemoteRooms], Awaitable[T]]
    ) -> T:
        """Reading changes nothing, so it is tried again through a failover, until the caller gives up."""
        while True:
            try:
                remote = await self._locate(code)
                return await (elsewhere(remote) if remote else here())
            except Refusal as refusal:
                if refusal.code != Unavailable.code or not self._own.open or self._lease.stands_aside:
                    raise
            await anyio.sleep(_RETRY_S)

    async def _locate(self, code: str) -> RemoteRooms | None:
        """The way to the room's owner, or None if that is this node."""
        while code not in self._own.loaded:
            self.check_health()  # At once, so that the client tries another node.
            try:
                claim = await self._journal.claim(code)
            except StorageError:
                raise Unavailable("The server's database failed. Send that again.") from None
            if claim is None:
                raise NoSuchRoom(f"There is no room {code}.")
            if claim.owner == self._lease.node and self._lease.holds():
                self._load(code, claim.taken_over)
            elif claim.owner and process_of(claim.owner) != self._process and self._peers:
                return self._rooms_of(claim.owner, self._peers)
            else:
                await anyio.sleep(_RETRY_S)
        return None

    def _rooms_of(self, owner: str, peers: Peers) -> RemoteRooms:
        remote = self._remotes.get(owner)
        if remote is None or not remote.link.open:
            link = peers.dial(process_of(owner))
            remote = link.end = self._remotes[owner] = RemoteRooms(link)
        return remote

    def _note_nodes(self, nodes: frozenset[str]) -> None:
        # Not one that was never listed: it may have enrolled after the list was made.
        for owner, remote in list(self._remotes.items()):
            if self._peers and (owner in self._nodes - nodes or not remote.link.open):
                self._peers.cut(self._remotes.pop(owner).link)
        if nodes != self._nodes:
            self._nodes = nodes
            self._nodes_changed.set()
            self._services.on_nodes()

    async def _adopt_orphans(self) -> None:
        """A room with a clock running or a bot to move cannot wait for someone to ask for it."""
        while True:
            self._nodes_changed, rest_s = anyio.Event(), _ADOPT_EVERY_S
            try:
                orphans = [code for code in await self._journal.orphans() if code not in self.loaded]
                # Every node is doing this, and in different orders they share the rooms out.
                self._services.chance.shuffle(orphans)
                for code in orphans:
                    claim = await self._journal.claim(code)
                    if claim and claim.owner == self._lease.node:
                        self._load(code, claim.taken_over)
                        with suppress(NoSuchGame, DamagedRoom), anyio.move_on_after(_ADOPTING_S):
                            await self._own.wake(code)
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
                await (self._lease.run_out() if self._echo.overdue else self._journal.retire())
            if self._peers:
                await self._peers.hang_up()


def _asking(
    code: str, player: str | None, question: Question, kind: type[T]
) -> Callable[[RemoteRooms], Awaitable[T]]:
    async def ask(remote: RemoteRooms) -> T:
        return msgspec.json.decode(await remote.ask(code, player, question), type=kind)

    return ask
