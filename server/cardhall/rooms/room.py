"""One room, one task, one queue. Nothing else reads or changes the table, so there is no lock."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter
from typing import Any, Generic, TypeVar

import anyio

from cardhall.engine.commands.base import Command
from cardhall.engine.commands.moves import MakeMove
from cardhall.engine.guard import FAULTS
from cardhall.engine.table import Table
from cardhall.protocol.errors import Error, RateLimited, Refusal, Unauthorized, Unavailable
from cardhall.protocol.messages import Close, Player, Result
from cardhall.rooms.admission import LiveAdmission
from cardhall.rooms.audience import Audience
from cardhall.rooms.autoplay import Autoplay
from cardhall.rooms.game_time import GameTime
from cardhall.rooms.ledger import Ledger, room_has_left
from cardhall.rooms.mailbox import Mailbox
from cardhall.rooms.requests import Request
from cardhall.rooms.services import Services
from cardhall.rooms.sleep import go_to_sleep
from cardhall.rooms.timers import Alarm, Timers
from cardhall.storage import StorageError

T = TypeVar("T")

log = logging.getLogger("cardhall")


class ReadRequest(Generic[T]):
    """A reading of the room. It queues too, since between deciding and storing the table is ahead."""

    def __init__(self, read: Callable[["Room", Table], T], by_visitor: bool) -> None:
        self.read = read
        self.by_visitor = by_visitor
        self.result: asyncio.Future[T] = asyncio.get_running_loop().create_future()


class Order:
    """A command of the server's own, from outside the room."""

    def __init__(self, command: dict[str, Any]) -> None:
        self.command = command
        self.result: asyncio.Future[None] = asyncio.get_running_loop().create_future()


class Unload:
    """Asks the room to leave memory if nothing needs it."""


Item = Request | ReadRequest[Any] | Order | Alarm | Unload


class Room:
    __slots__ = (
        "_autoplay",
        "_forget",
        "_item",
        "_tenancy",
        "_timers",
        "audience",
        "code",
        "ledger",
        "mailbox",
        "services",
        "time",
    )

    def __init__(self, code: str, services: Services, forget: Callable[["Room"], None]) -> None:
        self.code = code
        self.services = services
        self.mailbox: Mailbox[Item] = Mailbox(services.limits.queue_length)
        self.audience = Audience(services.clock)
        self.time = GameTime(services.clock, services.hearing, services.started_at)
        self._timers = Timers(services, self.time, self.mailbox.put_own)
        self.ledger = Ledger(code, services, self.audience, self.time, self._timers.follow)
        self._autoplay = Autoplay(
            services, self.ledger, self.time, self._timers, self.audience, self.mailbox.put_own
        )
        self._forget = forget
        self._item: Item | None = None
        self._tenancy = anyio.CancelScope()

    def evict(self) -> None:
        """Ends the room's task at once, whatever it is waiting for."""
        self._tenancy.cancel()

    async def run(self) -> None:
        farewell, close_code = Unavailable("The server is shutting down.").error, Close.SHUTDOWN
        try:
            with self._tenancy:
                await self.ledger.load()
                await self._serve()
            raise room_has_left()
        except Refusal as refusal:
            farewell, close_code = refusal.error, Close.TRY_AGAIN
        except Exception:
            log.exception("Room %s failed, and will be loaded again.", self.code, extra={"room": self.code})
            farewell, close_code = Unavailable("The room is restarting. Try again.").error, Close.TRY_AGAIN
        finally:
            # No await from here on: whatever is sent next starts a fresh room.
            self._forget(self)
            self._timers.drop_all()
            self.audience.dismiss(close_code)
            _turn_away(self._item, farewell)
            while self.mailbox.items:
                _turn_away(self.mailbox.take(), farewell)
        # Left under a lost lease, its next owner knows not to charge the clocks for the gap.
        if not self.services.may_answer or self.services.may_answer():
            with suppress(StorageError):  # It stays this node's, and can be loaded here again.
                await self.services.journal.let_go(self.code)
        await self.ledger.close()

    async def _serve(self) -> None:
        while True:
            table = await self.ledger.table()
            if not self.mailbox.items:
                await self.mailbox.arrival()
            if table.fixture:
                await self._keep_pace(table)
            item = self._item = self.mailbox.take()
            if self.ledger.large or not (type(item) is Request and type(item.command) is MakeMove):
                await self.services.pacer.turn()
            if self.services.may_answer and not self.services.may_answer():
                raise room_has_left()
            match item:
                case Request() if not item.sender.halted:
                    result = await self._answer(table, item)
                    item.sender.answer(result)
                    self.services.metrics.note_result(result, perf_counter() - item.read_at)
                case ReadRequest() if not item.result.done():
                    self._read(table, item)
                case Alarm():
                    await self._autoplay.act(table, item)
                case Order():
                    await self._obey(table, item)
                case Unload() if await self._may_leave():
                    return
            self._item = None

    async def _keep_pace(self, table: Table) -> None:
        """A move that comes too soon waits, and so do the commands behind it. All else goes ahead of them."""
        items = self.mailbox.items
        while self._takes_a_turn(items[0], table) and (wait_ms := self.time.still_ms(table)):
            if other := next((item for item in items if type(item) is not Request), None):
                items.remove(other)
                items.appendleft(other)
                return
            timer = self.services.clock.call_later(wait_ms, self.mailbox.rouse)
            try:
                await self.mailbox.arrival()
            finally:
                timer.cancel()

    def _takes_a_turn(self, item: Item, table: Table) -> bool:
        """A resend, or a move out of turn, can be answered at once."""
        if not (type(item) is Request and type(item.command) is MakeMove and item.player):
            return False
        player = item.player.player
        return table.seating.seat_of.get(player) in table.to_act and not self.ledger.answered.recall(
            player, item
        )

    async def _may_leave(self) -> bool:
        def unused() -> bool:
            return not (self.mailbox.items or self.audience.listeners)

        return (
            unused() and await go_to_sleep(self.services, self.ledger, self.time, self._autoplay) and unused()
        )

    def _note_visit(self, table: Table) -> None:
        bots_had_stopped = not self._autoplay.bots_play
        self.audience.visited_at = self.services.clock.steady_ms()
        if bots_had_stopped:
            self._timers.follow(table)

    async def _obey(self, table: Table, order: Order) -> None:
        try:
            if order.command["type"] == "redact":
                await self._autoplay.catch_up(table)
                await self.ledger.redact(order.command["player"])
            else:
                await self._autoplay.commit(table, order.command)
        except Refusal as refusal:
            _turn_away(order, refusal.error)
        if not order.result.done():
            order.result.set_result(None)

    async def _answer(self, table: Table, request: Request) -> Result:
        if not self.audience.listeners:
            self._note_visit(table)
        try:
            player, command = self._check_shape(table, request)
        except Refusal as refusal:
            return Result.refused(request.id, self._rationed(request, refusal.detached()))
        if earlier := self.ledger.answered.recall(player.player, request):
            return earlier
        try:
            if table.needs_server:
                table = await self._autoplay.catch_up(table)
            entry = self.ledger.next_entry(table, player.player, request.id, request.content)
            also = LiveAdmission(
                self.services, self.audience, self.ledger.history, table, player, command
            ).judge(entry)
            result = await self.ledger.commit(entry, command, request, *also)
            assert result
            return result
        except Refusal as refusal:
            refusal = self._rationed(request, refusal.detached())
            return self.ledger.answered.note_refusal(player.player, request, refusal)

    def _check_shape(self, table: Table, request: Request) -> tuple[Player, Command]:
        if not isinstance(request.command, Command):
            raise request.command
        try:
            request.command.check_shape(table, self.services.games)
        except FAULTS as error:
            raise error if isinstance(error, Refusal) else table.guard().blame(error) from None
        if request.player is None:
            raise Unauthorized("Spectators cannot send commands: say `hello` with a token.")
        return request.player, request.command

    def _rationed(self, request: Request, refusal: Refusal) -> Refusal:
        """Only what is refused anyway meets this limit, so it never costs anyone a legal move."""
        if request.player and not isinstance(refusal, Unavailable | RateLimited):
            try:
                self.services.rates.refusals.charge(request.player.player)
            except RateLimited as too_many:
                return too_many.detached()
        return refusal

    def _read(self, table: Table, request: ReadRequest[Any]) -> None:
        if request.by_visitor:
            self._note_visit(table)
        try:
            with table.guard(may_refuse=True):
                request.result.set_result(request.read(self, table))
        except Refusal as refusal:
            _turn_away(request, refusal.error)


def _turn_away(item: Item | None, error: Error) -> None:
    if isinstance(item, Request) and not item.sender.halted:
        item.sender.answer(Result.refused(item.id, error.as_refusal()))
    elif isinstance(item, ReadRequest | Order) and not item.result.done():
        item.result.set_exception(error.as_refusal())
