"""Real clients that keep rooms busy, and an audit of all that they were told."""

import random
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

import anyio

from cardhall.client import JSON, MSGPACK, Client


@dataclass
class Game:
    code: str
    clients: list
    connections: list
    accepted: list = field(default_factory=list)  # (seat, command, result)

    async def send_together(self, *commands):
        """Sends (seat, command) pairs all at once, so that a kill finds several in flight."""
        sent = [self.connections[seat].send(command) for seat, command in commands]
        for (seat, command), each in zip(commands, sent, strict=True):
            result = (await self.connections[seat].result(each)).raise_if_refused()
            self.accepted.append((seat, {**command, "id": each.id}, result))
        for connection in self.connections:
            await connection.wait_for(lambda state: state["seq"] >= len(self.accepted))


class Crowd:
    def __init__(self, url):
        self.url = url
        self.games = []
        self.going_home = False

    @property
    def commands(self):
        return sum(len(game.accepted) for game in self.games)

    async def play_on(self, commands):
        """Returns once so many more have been accepted."""
        enough = self.commands + commands
        while self.commands < enough:
            await anyio.sleep(0.005)

    async def keep_playing(self, seed):
        rng = random.Random(seed)
        async with Client(self.url) as north, Client(self.url) as south:
            await north.sign_up("North")
            await south.sign_up("South")
            while not self.going_home:
                code = (await north.create_room("gems", 2, options={"target": 2}))["room"]
                async with north.connect(code, encoding=JSON) as first, south.connect(code) as second:
                    game = Game(code, [north, south], [first, second])
                    self.games.append(game)
                    await self.play(game, rng)

    async def play(self, game, rng):
        await game.send_together(*((seat, {"type": "join", "seat": seat}) for seat in [0, 1]))
        await game.send_together((0, {"type": "start"}))
        while not (game.connections[0].completed or self.going_home):
            [seat] = game.connections[0].state["to_act"]
            legal = game.connections[seat].state["legal"]
            move = rng.choice([move for move in legal if move["type"] == "buy"] or legal)
            chat = {"type": "chat", "text": f"Thinking, {len(game.accepted)}"}
            await game.send_together((seat, chat), (seat, {"type": "move", "move": move}), (1 - seat, chat))


async def audit(url, game):
    # Each accepted command has a seq of its own and none is left over, so none applied twice.
    assert sorted(result.seq for _, _, result in game.accepted) == list(range(1, len(game.accepted) + 1))
    async with AsyncExitStack() as stack:
        for seat, before in enumerate(game.connections):
            client = await stack.enter_async_context(Client(url, game.clients[seat].token))
            after = await stack.enter_async_context(client.connect(game.code, encoding=MSGPACK, since=0))
            assert after.log == before.log
            assert after.state == before.state

            own = [(command, result) for sender, command, result in game.accepted if sender == seat]
            resent = [after.send(command) for command, _ in own]
            answers = [await after.result(command) for command in resent]
            assert [(each.duplicate, each.seq) for each in answers] == [(True, first.seq) for _, first in own]
            assert after.state["seq"] == len(game.accepted)


@asynccontextmanager
async def busy_rooms(server, rooms):
    """Plays for as long as the block lasts, and then audits every game."""
    crowd = Crowd(server.url)
    async with anyio.create_task_group() as tasks:
        for seed in range(rooms):
            tasks.start_soon(crowd.keep_playing, seed)
        while sum(bool(game.accepted) for game in crowd.games) < rooms:
            await anyio.sleep(0.005)
        yield crowd
        crowd.going_home = True

    server.restart()  # So that the audit reads the database, and nothing that a process remembers.
    for game in crowd.games:
        await audit(server.url, game)
    assert "Traceback" not in server.log()
