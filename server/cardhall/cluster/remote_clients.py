"""The end of a link where the rooms are. To them, its clients look like any other sockets."""

from collections import Counter

from cardhall.cluster import messages
from cardhall.cluster.peers import PeerLink
from cardhall.cluster.remote_rooms import cut_off
from cardhall.cluster.stranded import Seats, Stranded
from cardhall.lobby.directory import Directory
from cardhall.protocol.encodings import JSON, MSGPACK
from cardhall.protocol.errors import Refusal, Unavailable
from cardhall.protocol.messages import Result
from cardhall.rooms.requests import Request, request_from
from cardhall.rooms.services import Services
from cardhall.rooms.updates import Update
from cardhall.storage import StorageError


class _Gateway:
    """All of one other node's sockets in one room, to which an update crosses the relay once."""

    def __init__(self, link: PeerLink, room: str) -> None:
        self._link = link
        self._room = room
        self.players: Counter[str | None] = Counter()

    def pack(self, update: Update) -> bytes:
        # A seat's secrets go only to a node where its player is.
        own, drawn = (
            [(who, fields) for who, fields in by_player.items() if who is None or who in self.players]
            for by_player in (update.own, update.drawn or {})
        )
        return MSGPACK.encode([update.public, own, drawn])

    def send(self, frame: bytes, more: bool = False) -> None:
        self._link.send(messages.Broadcast(self._room, frame))


class _Client:
    """A room's `Listener` and `Sender` for a socket or a request on another node."""

    def __init__(
        self, link: PeerLink, number: int, room: str, player: str | None = None, binary: bool = True
    ) -> None:
        self.room = room
        self.player_id = player
        self.encoding = MSGPACK if binary else JSON
        self.layouts = False
        self.gone = False
        self._link = link
        self._number = number
        self._halted = False

    @property
    def halted(self) -> bool:
        return self._halted or not self._link.open

    def welcome(self, frame: bytes) -> None:
        self._link.send(messages.Reply(self._number, frame))

    def send(self, frame: bytes, more: bool = False) -> None:
        self._link.send(messages.Frame(self._number, frame))

    def answer(self, result: Result) -> None:
        self._link.send(messages.Answer(self._number, result))
        self._halted |= result.error is not None and result.error.code == Unavailable.code

    def close(self, code: int) -> None:
        self._halted = True
        self._link.send(messages.Dismiss(self._number))


class RemoteClients:
    def __init__(self, link: PeerLink, services: Services, rooms: Directory, stranded: Stranded) -> None:
        self._stranded = stranded
        self._link = link
        self._services = services
        self._rooms = rooms
        self._clients: dict[int, _Client] = {}
        self._gateways: dict[str, _Gateway] = {}

    def receive(self, message: messages.Message) -> None:
        match message:
            case messages.Forward():
                self._forward(message)
            case messages.Subscribe():
                client = _Client(self._link, message.client, message.room, message.player, message.binary)
                client.layouts = message.layouts
                self._clients[message.client] = client
                gateway = self._gateways.setdefault(message.room, _Gateway(self._link, message.room))
                gateway.players[message.player] += 1
                self._services.tasks.start_soon(self._subscribe, client, gateway, message)
            case messages.Unsubscribe():
                self._unsubscribe(message.client)
            case messages.Ask():
                self._services.tasks.start_soon(self._reply, message)

    def seats(self) -> Seats:
        return [(client.room, client.player_id) for client in self._clients.values() if client.player_id]

    def broken(self) -> None:
        seats = self.seats()
        for number in list(self._clients):
            self._unsubscribe(number)
        for room, player in seats:
            self._stranded.add(room, player)

    def _forward(self, message: messages.Forward) -> None:
        sender = self._clients.get(message.client) or _Client(self._link, message.client, message.room)
        if sender.halted:
            return
        if message.malformed:
            refusal = message.malformed.as_refusal()
            request = Request(sender, message.player, message.id, refusal)
        else:
            content = (MSGPACK if message.binary else JSON).decode(message.content)
            request = request_from({**content, "id": message.id}, message.player, sender)
        try:
            self._rooms.send_without_waiting(message.room, request)
        except Refusal as refusal:
            sender.answer(Result.refused(message.id, refusal))

    async def _subscribe(self, client: _Client, gateway: _Gateway, message: messages.Subscribe) -> None:
        try:
            await self._rooms.subscribe(client.room, client, message.since, gateway)
        except Refusal as refusal:
            self._link.send(messages.Reply(message.client, b"", refusal.error))
        if client.gone:
            self._rooms.unsubscribe(client.room, client)

    def _unsubscribe(self, number: int) -> None:
        if client := self._clients.pop(number, None):
            client.gone = True
            self._rooms.unsubscribe(client.room, client)
            gateway = self._gateways[client.room]
            gateway.players -= Counter([client.player_id])
            if not gateway.players:
                del self._gateways[client.room]

    async def _reply(self, asked: messages.Ask) -> None:
        try:
            reply = messages.Reply(asked.client, await self._look_up(asked))
        except Refusal as refusal:
            reply = messages.Reply(asked.client, b"", refusal.error)
        except StorageError:
            reply = messages.Reply(asked.client, b"", cut_off().error)
        self._link.send(reply)

    async def _look_up(self, asked: messages.Ask) -> bytes:
        match asked.question:
            case "state":
                return await self._rooms.state_json(asked.room, asked.player)
            case "record":
                return JSON.encode(await self._rooms.record(asked.room))
            case "hint":
                return JSON.encode(await self._rooms.hint(asked.room, asked.player or ""))
            case "order":
                await self._rooms.order(asked.room, JSON.decode(asked.command))
                return b""
