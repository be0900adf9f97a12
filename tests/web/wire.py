"""A client made from the protocol's manual alone, which shares no code with the server."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

import httpx
import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

NAMES = ("North", "East", "South", "West")
PATIENCE_S = 60

# Every card costs two white gems and discounts none of them. a0 to a3, b0 to b3 and c0 to c3 lie face up.
DECKS = [[f"{letter}{number}" for number in range(8)] for letter in "abc"]
CARDS = [
    {"id": card, "tier": tier, "color": "B", "points": 0, "cost": {"W": 2}}
    for tier, deck in enumerate(DECKS, 1)
    for card in deck
]

_ids = (f"id-{number}" for number in count())


def command(kind, **fields):
    return {"type": kind, "id": next(_ids), **fields}


def move(kind, **fields):
    return command("move", move={"type": kind, **fields})


def chat(text="Hello"):
    return command("chat", text=text)


def verdict(result):
    return "ok" if result["ok"] else result["error"]["code"]


def failure(response):
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]


def white_gems(state):
    return [player["gems"]["W"] for player in state["view"]["players"]]


class Socket:
    """Keeps every frame that it has read, and a state made only by copying updates over the welcome's."""

    def __init__(self, connection, binary):
        self.connection = connection
        self.binary = binary
        self.frames = []
        self.state = None

    async def send(self, *messages):
        for message in messages:
            await self.connection.send(msgpack.packb(message) if self.binary else json.dumps(message))

    async def read(self, *kinds):
        """The next frame of one of these kinds."""
        while True:
            data = await asyncio.wait_for(self.connection.recv(), PATIENCE_S)
            frame = msgpack.unpackb(data) if self.binary else json.loads(data)
            assert isinstance(data, bytes) == self.binary
            self.frames.append(frame)
            if frame["type"] == "welcome":
                self.state = dict(frame["state"])
            elif frame["type"] == "update":
                assert frame["seq"] == frame["event"]["seq"] == self.state["seq"] + 1
                self.state |= {name: value for name, value in frame.items() if name not in ("type", "event")}
            if frame["type"] in kinds:
                return frame

    async def ask(self, message):
        await self.send(message)
        return await self.read("result", "error")

    async def reach(self, seq):
        while self.state["seq"] < seq:
            await self.read("update")
        return self.state

    async def drain(self):
        """Reads all that the server has sent so far."""
        await self.send({"type": "ping"})
        await self.read("pong")

    async def close_code(self):
        try:
            await self.read()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def all(self, *kinds):
        return [frame for frame in self.frames if frame["type"] in kinds]


class Wire:
    def __init__(self, url, http):
        self.url = url
        self.http = http
        self.sockets = []

    async def get(self, path, player=None):
        return await self.http.get(self.url + path, headers=bearer(player))

    async def post(self, path, body, player=None):
        content = body if isinstance(body, bytes) else json.dumps(body)
        return await self.http.post(self.url + path, content=content, headers=bearer(player))

    async def player(self, name="North"):
        response = await self.post("/api/players", {"name": name})
        assert response.status_code == 201, response.text
        return response.json()

    async def room(self, host, game="gems", seats=2, **settings):
        response = await self.post("/api/rooms", {"game": game, "seats": seats, **settings}, host)
        assert response.status_code == 201, response.text
        return response.json()["room"]

    async def ask(self, room, player, message):
        response = await self.post(f"/api/rooms/{room}/commands", message, player)
        assert response.status_code == 200, response.text
        return response.json()

    async def state(self, room, player=None):
        return (await self.get(f"/api/rooms/{room}", player)).json()

    async def lobby(self):
        """A room that has not started, and its host."""
        host = await self.player()
        return await self.room(host), host

    async def game(self, game="gems", seats=2, players=None, **settings):
        """A room that has started, and its players by seat."""
        players = players or [await self.player(name) for name in NAMES[:seats]]
        room = await self.room(players[0], game, seats, players=[p["player"] for p in players], **settings)
        for player in players:
            assert verdict(await self.ask(room, player, command("join"))) == "ok"
        return room, players

    async def shop(self, seats=2, white=5):
        """A game of gem-rush with `CARDS`, where everyone holds so many white gems."""
        setup = {"decks": DECKS, "nobles": [], "gems": [{"W": white}] * seats}
        options = {"cards": CARDS, "setup": setup, "take_cooldown_ms": 0}
        return await self.game("gem-rush", seats, options=options)

    async def dial(self, room, binary=False, **settings):
        settings.setdefault("subprotocols", ["cardhall.v1.msgpack" if binary else "cardhall.v1.json"])
        address = f"ws{self.url.removeprefix('http')}/ws/{room}"
        connection = await connect(
            address, proxy=None, max_queue=None, max_size=None, open_timeout=PATIENCE_S, **settings
        )
        self.sockets.append(Socket(connection, binary))
        return self.sockets[-1]

    async def enter(self, room, player=None, binary=False, since=None, **settings):
        socket = await self.dial(room, binary, **settings)
        hello = {"type": "hello", "token": player and player["token"], "since": since}
        await socket.send({name: value for name, value in hello.items() if value is not None})
        await socket.read("welcome")
        return socket


def bearer(player):
    return {"Authorization": f"Bearer {player['token']}"} if player else {}


@asynccontextmanager
async def wire_to(url):
    # Plain HTTP needs no certificates, and loading them is slow. No keep-alive, since servers restart.
    limits = httpx.Limits(max_keepalive_connections=0)
    async with httpx.AsyncClient(verify=False, trust_env=False, timeout=PATIENCE_S, limits=limits) as http:
        wire = Wire(url, http)
        try:
            yield wire
        finally:
            for socket in wire.sockets:
                socket.connection.transport.abort()
