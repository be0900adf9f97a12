"""One websocket's conversation with one room."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from typing import Any

from cardhall.engine.commands.rematch import Rematch
from cardhall.lobby.access import NotAllowed
from cardhall.lobby.lobby import Lobby
from cardhall.pacer import LARGE_BYTES
from cardhall.protocol.encodings import Encoding
from cardhall.protocol.errors import BadRequest, Refusal, Unavailable
from cardhall.protocol.messages import Close, ErrorFrame, Hello, Player, Pong, Result
from cardhall.protocol.reading import convert
from cardhall.rooms.requests import Request, read_request
from cardhall.web.addresses import Addresses
from cardhall.web.links import Link

Identify = Callable[["Session", str | None], Awaitable[Player | None]]

_CLOSE_CODE_OF = {
    "unauthorized": Close.UNAUTHORIZED,
    "banned": Close.UNAUTHORIZED,
    "no_such_room": Close.NO_SUCH_ROOM,
    "no_such_game": Close.NO_SUCH_ROOM,
    "damaged_room": Close.NO_SUCH_ROOM,
    "bad_request": Close.BAD_HELLO,
    "forbidden": Close.BAD_HELLO,
    "sealed": Close.BAD_HELLO,
}
_CROWDED_HELLO_S = 2


class _State(Enum):
    AWAITING_HELLO = auto()
    SUBSCRIBED = auto()
    CLOSED = auto()


class Session:
    """The room's `Listener` and `Sender` for a socket."""

    __slots__ = (
        "_address",
        "_addresses",
        "_answered",
        "_backlog_allowed",
        "_held",
        "_hello_timer",
        "_identify",
        "_limits",
        "_link",
        "_lobby",
        "_pace_key",
        "_place",
        "_player",
        "_room",
        "_state",
        "_unanswered",
        "encoding",
        "layouts",
        "player_id",
    )

    def __init__(self, lobby: Lobby, link: Link, encoding: Encoding, identify: Identify) -> None:
        self.encoding = encoding
        self.player_id: str | None = None
        self.layouts = False
        self._state = _State.AWAITING_HELLO
        self._lobby = lobby
        self._link = link
        self._identify = identify
        self._player: Player | None = None
        self._limits = lobby.services.limits
        self._backlog_allowed = self._limits.backlog_bytes
        self._held: bytes | None = None
        self._pace_key = object()
        self._unanswered = 0
        self._answered: asyncio.Future[None] | None = None

    @property
    def halted(self) -> bool:
        return self._state is _State.CLOSED

    async def run(self, room: str, address: str, addresses: Addresses) -> None:
        self._room, self._address, self._addresses = room, address, addresses
        self._place = addresses.take_socket(address)
        # Past its address's limit, a socket has a moment to show that it is a player's in their own room.
        patience_s = self._limits.hello_s if self._place else min(self._limits.hello_s, _CROWDED_HELLO_S)
        self._hello_timer = asyncio.get_running_loop().call_later(patience_s, self._miss_hello)
        metrics = self._lobby.services.metrics
        metrics.sockets += 1
        try:
            await self._link.read(self._receive)
        except Refusal as refusal:
            self.refuse(refusal)
        finally:
            metrics.sockets -= 1
            addresses.give_back(self._place or ())
            self._hello_timer.cancel()
            self._lobby.rooms.unsubscribe(self._room, self)

    def welcome(self, frame: bytes) -> None:
        self._backlog_allowed += len(frame)  # A long game's log is not the reader's fault.
        self.send(frame)

    def send(self, frame: bytes, more: bool = False) -> None:
        held, self._held = self._held, None
        if held is not None:
            backlog = self._link.write(self.encoding.binary, held, frame)
        elif more:
            self._held = frame
            return
        else:
            backlog = self._link.write(self.encoding.binary, frame)
        if backlog > self._backlog_allowed:
            self.close(Close.TRY_AGAIN)

    def answer(self, result: Result) -> None:
        self.send(self.encoding.encode(result))
        self._unanswered -= 1
        if result.error and result.error.code == Unavailable.code:
            self.close(Close.TRY_AGAIN)
        if self._answered:
            self._read_on()

    def close(self, code: int) -> None:
        self._state = _State.CLOSED
        self._link.close(code)
        self._read_on()

    def refuse(self, refusal: Refusal) -> None:
        self._say(ErrorFrame(refusal.error))
        usual = _CLOSE_CODE_OF.get(refusal.code, Close.TRY_AGAIN)
        self.close(Close.UNAUTHORIZED if isinstance(refusal, NotAllowed) else usual)

    def rename(self, player: Player) -> None:
        if self._player:
            self._player = player

    def _receive(self, data: bytes, binary: bool) -> Awaitable[None] | None:
        if len(data) > LARGE_BYTES:
            return self._handle_large(data, binary)
        message = self._parse(data, binary)
        # A client that waits for each result is no flood, and is not paced.
        in_step = self._state is _State.SUBSCRIBED and not self._unanswered
        if (
            in_step
            and isinstance(message, Request)
            and type(message.command) is not Rematch
            and self._lobby.rooms.offer(self._room, message)
        ):
            self._unanswered += 1
            return None
        return self._handle_in_turn(message)

    def _parse(self, data: bytes, binary: bool) -> Request | Refusal | dict[str, Any]:
        if binary != self.encoding.binary:
            kind = "binary" if self.encoding.binary else "text"
            return BadRequest(f"{self.encoding.subprotocol} takes {kind} frames.")
        try:
            return read_request(data, self.encoding, self._player, self)
        except Refusal as refusal:
            return refusal.detached()

    async def _handle_large(self, data: bytes, binary: bool) -> None:
        await self._lobby.services.pacer.turn()
        await self._handle_in_turn(self._parse(data, binary))

    async def _handle_in_turn(self, message: Request | Refusal | dict[str, Any]) -> None:
        await self._keep_pace()
        match self._state, message:
            case _State.SUBSCRIBED, Request() as request:
                await self._pass_on(request)
                return
            case _State.AWAITING_HELLO, {"type": "hello"}:
                await self._subscribe(convert(message, Hello, "a `hello`"))
            case _State.AWAITING_HELLO, Request() as request:
                self._say(Result.refused(request.id, BadRequest("Say `hello` first.")))
            case _State.SUBSCRIBED, {"type": "hello"}:
                self._say(ErrorFrame(BadRequest("This socket has already said `hello`.").error))
            case _, {"type": "ping"}:
                self._say(Pong(self._lobby.services.clock.wall_ms()))
            case _, Refusal() as refusal:
                self._say(ErrorFrame(refusal.error))
        await asyncio.sleep(0)  # These never wait for a room, so a flood of them must give way here.

    async def _subscribe(self, hello: Hello) -> None:
        self._hello_timer.cancel()
        self._state, self.layouts = _State.SUBSCRIBED, hello.layouts
        with self._lobby.in_time():
            self._player = await self._identify(self, hello.token)
            self.player_id = self._player.player if self._player else None
            visit = self._lobby, self._address, self._room, self._player
            self._place = self._place or await self._addresses.take_spare_socket(*visit)
            await self._addresses.vouch(*visit)
            with self._addresses.visiting(self._address, self._room) as code:
                self._room = code
                await self._lobby.access.check_watching(self._player, code)
                since = -hello.last if hello.last and hello.since is None else hello.since
                await self._lobby.rooms.subscribe(code, self, since)

    async def _pass_on(self, request: Request) -> None:
        if self._player and isinstance(request.command, Rematch):
            try:
                with self._lobby.in_time():
                    await self._lobby.access.check_rematch(self._player, self._room, request.command)
            except Refusal as refusal:
                request.command = refusal.detached()  # It still queues, so that results keep their order.
        self._unanswered += 1
        await self._lobby.rooms.send(self._room, request)
        if self._unanswered >= self._limits.unanswered_a_socket and not self.halted:
            self._answered = asyncio.get_running_loop().create_future()
            await self._answered

    async def _keep_pace(self) -> None:
        # The edge of a flood is the sender's socket: while we don't read it, TCP slows them for us.
        frames = self._addresses.rates.frames
        if wait := frames.wait_s(self._pace_key):
            await asyncio.sleep(wait)
        frames.spend(self._pace_key)

    def _miss_hello(self) -> None:
        late = BadRequest(f"No `hello` came within {self._limits.hello_s:g} seconds.")
        self.refuse(late if self._place else self._addresses.too_many_sockets())

    def _say(self, message: object) -> None:
        self.send(self.encoding.encode(message))

    def _read_on(self) -> None:
        if self._answered and not self._answered.done():
            self._answered.set_result(None)
