"""A live room, as one player or a spectator sees it."""

from collections.abc import AsyncIterator, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from random import Random, SystemRandom
from typing import Any

from cardhall.client.backoff import PATIENCE_S, Backoff
from cardhall.client.channel import Channel
from cardhall.client.link import OpenLink, open_websocket
from cardhall.client.session import Json, Result, SentCommand, Session
from cardhall.client.tasks import background_tasks
from cardhall.protocol.encodings import MSGPACK, Encoding
from cardhall.protocol.limits import ID_LENGTH


def random_text(rng: Random) -> str:
    """128 bits, for a request id or for entropy."""
    return rng.randbytes(16).hex()


def with_id(command: Mapping[str, Any], rng: Random) -> Json:
    """`command` under a random id, unless it has one of its own."""
    request_id = command.get("id", random_text(rng))
    if not isinstance(request_id, str) or not 1 <= len(request_id) <= ID_LENGTH:
        raise ValueError(f"A command's id is text of 1 to {ID_LENGTH} characters, not {request_id!r}.")
    return {**command, "id": request_id}


class RoomConnection:
    """Outlives dropped links and server restarts. `Client.connect` opens one."""

    def __init__(self, channel: Channel, realtime_games: Collection[str], rng: Random) -> None:
        self._channel = channel
        self._session = channel.session
        self._realtime_games = realtime_games
        self._rng = rng

    @property
    def state(self) -> Json:
        """The room's latest state. An update replaces it, and never changes one that you hold."""
        return self._session.state

    @property
    def log(self) -> list[Json]:
        """The events that this connection has had, each once, in order."""
        return self._session.log

    @property
    def presence(self) -> Json:
        return self._session.presence

    @property
    def completed(self) -> bool:
        return bool(self.state["status"] == "completed")

    @property
    def realtime(self) -> bool:
        """Whether the game has no turns, so that a seat may move twice without waiting."""
        return self.state["game"] in self._realtime_games

    def send(self, command: Mapping[str, Any]) -> SentCommand:
        """Queues a command as it is, without waiting. Commands reach the room in the order sent."""
        command = with_id(command, self._rng)
        sent = SentCommand(command["id"], self._channel.encoding.encode(command))
        self._channel.send(sent)
        return sent

    async def result(self, sent: SentCommand) -> Result:
        """The answer to a command, accepted or refused. By then `state` shows what it did."""
        await self._channel.wait_until(lambda: sent.result)
        assert sent.result is not None
        return sent.result

    async def command(self, command_type: str, /, **fields: Any) -> Result:
        """Sends a command and waits for it to be accepted; raises `Refusal` if it is not."""
        return (await self.result(self.send({"type": command_type, **fields}))).raise_if_refused()

    async def join(self, seat: int | None = None) -> Result:
        # The welcome has shown the commitment, so the server cannot fit its seed to this entropy.
        wanted = {} if seat is None else {"seat": seat}
        return await self.command("join", entropy=random_text(self._rng), **wanted)

    async def move(self, move: Mapping[str, Any], *, seen: int | None = None) -> Result:
        """`seen` is the `seq` of the state that the move was chosen from; by default, the latest."""
        if self.realtime:
            return await self.command("move", move=move)
        return await self.command("move", move=move, seen=self.state["seq"] if seen is None else seen)

    async def wait_for(self, condition: Callable[[Json], object]) -> Json:
        """The state, once `condition` holds for it. States that pass quickly may not be tried."""
        await self._channel.wait_until(lambda: condition(self.state))
        return self.state

    async def events(self) -> AsyncIterator[Json]:
        """Yields `log` from its start and as it grows, until the room is completed."""
        told = 0

        def has_news() -> bool:
            return told < len(self.log) or self.completed

        while True:
            await self._channel.wait_until(has_news)
            if told == len(self.log):
                return
            yield self.log[told]
            told += 1

    async def turns(self) -> AsyncIterator[Json]:
        """Yields the state when this player can move, and again after a refusal, until the game ends."""
        offered = None

        def moment() -> tuple[int, int]:
            return self.state["seq"], self._session.answers

        def can_move() -> bool:
            return bool(self.state["legal"]) and not self._session.unanswered and moment() != offered

        while True:
            await self._channel.wait_until(lambda: self.completed or can_move())
            if self.completed:
                return
            offered = moment()
            yield self.state


@asynccontextmanager
async def connect_room(
    socket_url: str,
    token: str | None = None,
    *,
    since: int | None = None,
    encoding: Encoding = MSGPACK,
    realtime_games: Collection[str] = (),
    patience_s: float = PATIENCE_S,
    open_link: OpenLink = open_websocket,
    rng: Random | None = None,
) -> AsyncIterator[RoomConnection]:
    """A connection with no HTTP. Given `open_link` and a seeded `rng`, it depends only on the loop."""
    rng = rng or SystemRandom()
    session = Session(token, since)
    channel = Channel(socket_url, session, encoding, open_link, Backoff(socket_url, patience_s, rng))
    async with background_tasks() as tasks:
        tasks.start_soon(channel.run)
        await channel.wait_until(lambda: session.state)
        yield RoomConnection(channel, realtime_games, rng)
