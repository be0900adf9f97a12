"""A hall in this process, reached through its HTTP routes, whose time a test moves."""

import asyncio
from contextlib import asynccontextmanager

import anyio
import httpx

from cardhall import Hall
from cardhall.testing.clock import ManualClock
from tests.plugins.games.partners import Partners
from tests.support.toy_games import Tally


class Club:
    """Players are known by name, and the organiser is "Organiser"."""

    def __init__(self, hall, clock, http):
        self.hall, self.clock, self.http = hall, clock, http
        self.players, self.tokens, self.code = {}, {}, ""

    async def ask(self, name, method, path, body=None):
        if name and name not in self.players:
            self.players[name], self.tokens[name] = await self.hall.create_player(name)
        headers = {"Authorization": f"Bearer {self.tokens[name]}"} if name else {}
        return await self.http.request(method, f"/api/{path}", json=body, headers=headers)

    async def make(self, entrants="", game=Tally.id, **settings):
        made = await self.ask(
            "Organiser", "POST", "tournaments", {"game": game, "pause_s": 0, "pace_s": 0, **settings}
        )
        assert made.status_code == 201, made.text
        self.code = made.json()["tournament"]
        for name in entrants:
            await self.do(name, "join")

    async def start(self, entrants="", **settings):
        await self.make(entrants, **settings)
        await self.do("Organiser", "start")
        return await self.seated(1)

    async def send(self, name, type, **fields):
        return await self.ask(name, "POST", f"tournaments/{self.code}/commands", {"type": type, **fields})

    async def do(self, name, type, **fields):
        answer = await self.send(name, type, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    async def state(self, name=None, query=""):
        return (await self.ask(name, "GET", f"tournaments/{self.code}{query}")).json()

    async def until(self, condition):
        with anyio.fail_after(20):
            state = await self.state()
            while not condition(state):
                state = await self.state(query=f"?after={state['version']}")
        return state

    async def seated(self, number):
        """The state, once that round's rooms are made or the tournament is over."""
        return await self.until(
            lambda state: (
                state["status"] != "running"
                or (state["round"] >= number and all(each["status"] != "seating" for each in tables(state)))
            )
        )

    async def room_of(self, name):
        return (await self.state(name, "/me"))["room"]

    async def at(self, room, name, type, **fields):
        return await self.hall.submit(room, self.players[name], {"type": type, **fields})

    async def sit(self, table, state):
        for name in (names := names_at(table, state)):
            assert (await self.at(table["room"], name, "join", entropy=name))["ok"]
        return names

    async def play_round(self, state, loser=max):
        """Head to head. By default the name that comes later in the alphabet resigns."""
        for table in tables(state):
            if table["room"]:
                await self.at(table["room"], loser(await self.sit(table, state)), "resign")
        return await self.seated(state["round"] + 1)

    async def play_out(self, state):
        while state["status"] == "running":
            state = await self.play_round(state)
        return state

    async def advance(self, ms):
        """Each timer that falls due is dealt with before the next."""
        until = self.clock.steady_ms() + ms
        await self.settle()
        while self.clock.step_towards(until):
            await self.settle()

    async def settle(self):
        """Until the database has nothing more to do, and every room waits."""
        lobby, quiet = self.hall.lobby, 0
        while quiet < 8:
            await lobby.services.journal.find("SELECT 1")
            quiet = quiet + 1 if all(room.mailbox.idle for room in lobby.rooms.loaded.values()) else 0
            await asyncio.sleep(0)

    async def restart(self, down_ms=0):
        await self.hall.__aexit__()
        self.clock.jump(down_ms)
        await self.hall.__aenter__()


@asynccontextmanager
async def club_at(folder, games=(), **settings):
    clock = ManualClock()
    hall = Hall(
        folder / "club.db",
        ["gems", "gem-rush", "high-card", Tally, Partners, *games],
        clock=clock,
        **settings,
    )
    async with (
        hall,
        httpx.AsyncClient(transport=httpx.ASGITransport(hall.app), base_url="http://hall") as http,
    ):
        yield Club(hall, clock, http)


def tables(state):
    return state["pairings"][-1]["tables"]


def names_at(table, state):
    players = {row["entrant"]: row["players"] for row in state["standings"]}
    return [player["name"] for entrant in dict.fromkeys(table["entrants"]) for player in players[entrant]]


def points(state):
    return {row["name"]: row["points"] for row in state["standings"]}


def error_of(response):
    return response.json()["error"]["code"]
