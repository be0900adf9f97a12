"""The end of a link where the clients are. It stands in for rooms that another node owns."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from cardhall.cluster import messages
from cardhall.cluster.peers import PeerLink
from cardhall.protocol.encodings import JSON, MSGPACK
from cardhall.protocol.errors import Refusal, Unavailable
from cardhall.protocol.messages import Close, Result
from cardhall.rooms.audience import Listener
from cardhall.rooms.requests import Request
from cardhall.rooms.updates import Update


def cut_off() -> Refusal:
    return Unavailable("The server that has this room did not answer. Send that again.")


@dataclass(eq=False)
class _Client:
    room: str
    listener: Listener | None = None
    reply: asyncio.Future[bytes] | None = None
    unanswered: deque[Request] = field(default_factory=deque)


class RemoteRooms:
    def __init__(self, link: PeerLink) -> None:
        self.link = link
        self._numbers = count()
        self._clients: dict[int, _Client] = {}
        self._number_of: dict[object, int] = {}
        """Of each listener."""
        self._welcomed: dict[str, dict[Listener, None]] = {}

    async def ask(
        self, room: str, player: str | None, question: messages.Question, command: bytes = b""
    ) -> bytes:
        number, reply = self._expect_reply(_Client(room))
        self.link.send(messages.Ask(number, room, player, question, command))
        try:
            return await reply
        finally:
            self._clients.pop(number, None)

    async def subscribe(self, room: str, listener: Listener, since: int | None) -> None:
        number, welcomed = self._expect_reply(_Client(room, listener))
        self._number_of[listener] = number
        binary = listener.encoding.binary
        self.link.send(messages.Subscribe(number, room, listener.player_id, binary, since, listener.layouts))
        try:
            await welcomed
        except BaseException:
            self.unsubscribe(listener)
            raise

    def unsubscribe(self, listener: Listener) -> None:
        number = self._number_of.pop(listener, None)
        if number is not None and (client := self._clients.pop(number, None)):
            self.link.send(messages.Unsubscribe(number))
            audience = self._welcomed.get(client.room, {})
            audience.pop(listener, None)
            if not audience:
                self._welcomed.pop(client.room, None)

    def forward(self, room: str, request: Request) -> None:
        if request.sender.halted:  # Or this could overtake the command that it will resend.
            return
        if not self.link.open:
            request.sender.answer(Result.refused(request.id, cut_off()))
            return
        number = self._number_of.get(request.sender)
        if number is None:
            number = next(self._numbers)
            self._clients[number] = _Client(room)
        self._clients[number].unanswered.append(request)
        malformed = request.command.error if isinstance(request.command, Refusal) else None
        content, binary = _packed(request.content)
        self.link.send(messages.Forward(number, room, request.player, request.id, content, binary, malformed))

    def receive(self, message: messages.Message) -> None:
        if isinstance(message, messages.Broadcast):
            public, own, drawn = MSGPACK.decode(message.update)
            update = Update(public, dict(own), dict(drawn))
            for listener, frame in update.frames_for(self._welcomed.get(message.room, ())):
                listener.send(frame)
            return
        if (client := self._clients.get(message.client)) is None:
            return
        match message:
            case messages.Answer():
                client.unanswered.popleft().sender.answer(message.result)
                if client.listener is None:
                    del self._clients[message.client]
            case messages.Reply():
                self._hand_over(client, message)
            case messages.Frame() if client.listener:
                client.listener.send(message.data)
            case messages.Dismiss():
                _turn_away(client)

    def broken(self) -> None:
        clients, self._clients, self._number_of, self._welcomed = self._clients, {}, {}, {}
        for client in clients.values():
            _turn_away(client)

    def _expect_reply(self, client: _Client) -> tuple[int, asyncio.Future[bytes]]:
        if not self.link.open:
            raise cut_off()
        number, client.reply = next(self._numbers), asyncio.get_running_loop().create_future()
        self._clients[number] = client
        return number, client.reply

    def _hand_over(self, client: _Client, reply: messages.Reply) -> None:
        if client.reply is None or client.reply.done():
            return
        if reply.error:
            client.reply.set_exception(reply.error.as_refusal())
            return
        if client.listener:  # Now, since the very next message may be an update.
            client.listener.welcome(reply.data)
            self._welcomed.setdefault(client.room, {})[client.listener] = None
        client.reply.set_result(reply.data)


def _packed(content: dict[str, Any]) -> tuple[bytes, bool]:
    """Neither encoding holds all that the other can: only JSON has integers of any size."""
    try:
        return MSGPACK.encode(content), True
    except OverflowError:
        return JSON.encode(content), False


def _turn_away(client: _Client) -> None:
    if client.reply and not client.reply.done():
        client.reply.set_exception(cut_off())
        return
    if client.unanswered:
        first = client.unanswered[0]
        if not first.sender.halted:
            first.sender.answer(Result.refused(first.id, cut_off()))
    if client.listener:
        client.listener.close(Close.TRY_AGAIN)
