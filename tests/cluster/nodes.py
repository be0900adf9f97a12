"""Real server processes that make one hall, and a balancer with no sticky routing."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle, pairwise

import anyio
import asyncpg

from cardhall.client import Client
from cardhall.engine.entries import decode_entry
from tests.support.server import Server
from tests.web.wire import CARDS, DECKS, NAMES


class Cluster:
    """A context manager. The nodes start together, so they also race to make the schema."""

    def __init__(self, directory, db, redis=None, size=3):
        self.db = db
        flags = ["--db", db, *(["--redis", redis] if redis else [])]
        self.nodes = [Server(directory / f"node-{number}", *flags) for number in range(size)]

    def __enter__(self):
        try:
            self.start_the_stopped()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()

    def start_the_stopped(self):
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, [node for node in self.nodes if not node.running]))

    def log(self):
        return "".join(node.log() for node in self.nodes)

    async def sql(self, statement, *values):
        connection = await asyncpg.connect(self.db, server_settings={"search_path": "cardhall"})
        try:
            return await connection.fetch(statement, *values)
        finally:
            await connection.close()

    async def entries(self, room):
        """Read from the database, so that no node is prompted to load the room."""
        rows = await self.sql("SELECT entry FROM entries WHERE room = $1 ORDER BY seq", room)
        return [decode_entry(entry) for (entry,) in rows]

    async def longest_standstill_ms(self, room):
        """How much more the wall clock moved between two entries than the game's clocks did."""
        entries = await self.entries(room)
        return max((later.at - first.at) - (later.t - first.t) for first, later in pairwise(entries[2:]))

    async def owner(self, room):
        [(owner,)] = await self.sql("SELECT owner FROM leases WHERE room = $1", room)
        return owner


class Visitors(AsyncExitStack):
    """Clients and connections that last as long as a test."""

    async def client(self, node, player=None):
        """A spectator, or else the player of another client."""
        return await self.enter_async_context(Client(node.url, player and player.token))

    async def player(self, node, name="North"):
        client = await self.client(node)
        client.id = (await client.sign_up(name))["player"]
        return client

    async def connect(self, client, room, **settings):
        return await self.enter_async_context(client.connect(room, **settings))

    async def game(self, owner, ways_in, game="gems", **settings):
        """A game that has started on `owner`, and its players, each a client of one of `ways_in`."""
        players = [await self.player(node, name) for node, name in zip(ways_in, NAMES, strict=False)]
        host = await self.client(owner, players[0])
        made = await host.create_room(game, len(players), players=[p.id for p in players], **settings)
        for player in players:
            (await player.submit(made["room"], {"type": "join"})).raise_if_refused()
        return made["room"], players

    async def shop(self, owner, ways_in):
        """A game of gem-rush in which everyone has 50 white gems, and every card costs two."""
        setup = {"decks": DECKS, "nobles": [], "gems": [{"W": 50}] * len(ways_in)}
        return await self.game(owner, ways_in, "gem-rush", options={"cards": CARDS, "setup": setup})


class Balancer:
    """Gives each new connection to the next node that takes it."""

    def __init__(self, nodes):
        self._turns = cycle(nodes)
        self._links = {node: set() for node in nodes}
        self._out = set()
        self._tasks = []

    @asynccontextmanager
    async def running(self):
        listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        try:
            yield self
        finally:
            listener.close()
            for node in self._links:
                self.take_out(node)
            await asyncio.gather(*self._tasks)

    def take_out(self, node):
        """As after a failed health check."""
        self._out.add(node)
        while self._links[node]:
            self._links[node].pop().transport.abort()

    def put_back(self, node):
        self._out.remove(node)

    async def _serve(self, from_client, to_client):
        self._tasks.append(asyncio.current_task())
        for node in [next(self._turns) for _ in self._links]:
            if node not in self._out:
                with suppress(OSError):
                    from_node, to_node = await asyncio.open_connection("127.0.0.1", node.port)
                    if node in self._out:
                        to_node.close()
                        continue
                    self._links[node] |= {to_client, to_node}
                    await asyncio.gather(_copy(from_client, to_node), _copy(from_node, to_client))
                    return
        to_client.close()


async def _copy(reader, writer):
    with suppress(OSError):
        while (data := await reader.read(65536)) and not writer.is_closing():
            writer.write(data)
    writer.close()


async def until(condition):
    """Polls a plain or an async function. The suite's timeout ends a wait that is in vain."""
    while not (await met if asyncio.iscoroutine(met := condition()) else met):
        await anyio.sleep(0.05)


def chat(text="Hello", **fields):
    return {"type": "chat", "text": text, **fields}


def buy(card, **fields):
    return {"type": "move", "move": {"type": "buy", "card": card}, **fields}
