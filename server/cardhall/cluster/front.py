"""The end of a trunk where the clients are. It stands in for rooms that another node owns."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from cardhall.cluster import messages
from cardhall.cluster.trunks import Trunk
from cardhall.protocol.encodings import JSON, MSGPACK
from cardhall.protocol.errors import Refusal
from cardhall.protocol.messages import Close, Result
from cardhall.rooms.audience import Listener
from cardhall.rooms.requests import Request
from cardhall.rooms.updates import Update


def cut_off() -> Refusal:
    return Refusal("unavailable", "The server that has this room did not answer. Send that again.")


@dataclass(eq=False)
class _Guest:
    room: str
    listener: Listener | None = None
    reply: asyncio.Future[bytes] | None = None
    unanswered: deque[Request] = field(default_factory=deque)


class Front:
    def __init__(self, trunk: Trunk) -> None:
        self.trunk = trunk
        self._numbers = count()
        self._guests: dict[int, _Guest] = {}
        self._number_of: dict[object, int] = {}
        """Of each listener."""
        self._welcomed: dict[str, dict[Listener, None]] = {}

    async def ask(self, room: str, player: str | None, question: messages.Question) -> bytes:
        number, reply = self._expect_reply(_Guest(room))
        self.trunk.send(messages.Ask(number, room, player, question))
        try:
            return await reply
        finally:
            self._guests.pop(number, None)

    async def subscribe(self, room: str, listener: Listener, since: int | None) -> None:
        number, welcomed = self._expect_reply(_Guest(room, listener))
        self._number_of[listener] = number
        self.trunk.send(messages.Subscribe(number, room, listener.player_id, listener.encoding.binary, since))
        try:
            await welcomed
        except BaseException:
            self.unsubscribe(listener)
            raise

    def unsubscribe(self, listener: Listener) -> None:
        number = self._number_of.pop(listener, None)
        if number is not None and (guest := self._guests.pop(number, None)):
            self.trunk.send(messages.Unsubscribe(number))
            audience = self._welcomed.get(guest.room, {})
            audience.pop(listener, None)
            if not audience:
                self._welcomed.pop(guest.room, None)

    def forward(self, room: str, request: Request) -> None:
        if request.sender.halted:  # Or this could overtake the command that it will resend.
            return
        if not self.trunk.open:
            request.sender.answer(Result.refused(request.id, cut_off()))
            return
        number = self._number_of.get(request.sender)
        if number is None:
            number = next(self._numbers)
            self._guests[number] = _Guest(room)
        self._guests[number].unanswered.append(request)
        malformed = request.command.error if isinstance(request.command, Refusal) else None
        content, binary = _packed(request.content)
        self.trunk.send(
            messages.Forward(number, room, request.player, request.id, content, binary, malformed)
        )

    def receive(self, message: messages.Message) -> None:
        if isinstance(message, messages.Broadcast):
            public, own = MSGPACK.decode(message.update)
            update = Update(public, dict(own))
            for listener, frame in update.frames_for(self._welcomed.get(message.room, ())):
                listener.send(frame)
            return
        if (guest := self._guests.get(message.guest)) is None:
            return
        match message:
            case messages.Answer():
                guest.unanswered.popleft().sender.answer(message.result)
                if guest.listener is None:
                    del self._guests[message.guest]
            case messages.Reply():
                self._hand_over(guest, message)
            case messages.Frame() if guest.listener:
                guest.listener.send(message.data)
            case messages.Dismiss():
                _turn_away(guest)

    def broken(self) -> None:
        guests, self._guests, self._number_of, self._welcomed = self._guests, {}, {}, {}
        for guest in guests.values():
            _turn_away(guest)

    def _expect_reply(self, guest: _Guest) -> tuple[int, asyncio.Future[bytes]]:
        if not self.trunk.open:
            raise cut_off()
        number, guest.reply = next(self._numbers), asyncio.get_running_loop().create_future()
        self._guests[number] = guest
        return number, guest.reply

    def _hand_over(self, guest: _Guest, reply: messages.Reply) -> None:
        if guest.reply is None or guest.reply.done():
            return
        if reply.error:
            guest.reply.set_exception(Refusal(reply.error.code, reply.error.message))
            return
        if guest.listener:  # Now, since the very next message may be an update.
            guest.listener.welcome(reply.data)
            self._welcomed.setdefault(guest.room, {})[guest.listener] = None
        guest.reply.set_result(reply.data)


def _packed(content: dict[str, Any]) -> tuple[bytes, bool]:
    """Neither encoding holds all that the other can: only JSON has integers of any size."""
    try:
        return MSGPACK.encode(content), True
    except OverflowError:
        return JSON.encode(content), False


def _turn_away(guest: _Guest) -> None:
    if guest.reply and not guest.reply.done():
        guest.reply.set_exception(cut_off())
        return
    if guest.unanswered:
        first = guest.unanswered[0]
        if not first.sender.halted:
            first.sender.answer(Result.refused(first.id, cut_off()))
    if guest.listener:
        guest.listener.close(Close.TRY_AGAIN)
