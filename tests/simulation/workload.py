"""A seed's game night: what is played, by whom, and what each of their tabs does."""

import asyncio
from dataclasses import dataclass
from functools import partial

from cardhall.client.connection import connect_room, random_text
from cardhall.protocol.encodings import JSON, MSGPACK
from cardhall.protocol.messages import Player

PEOPLE = [Player(f"p_{name.lower()}", name) for name in ("North", "East", "South")]
HOST = PEOPLE[0]

_CLOCKS = [{"turn_s": 0.7}, {"turn_s": 2, "on_timeout": "forfeit"}, {"total_s": 5, "increment_s": 0.2}]
_MISCHIEF = {"chat": 8, "pause": 3, "leave": 2, "join": 2, "take_back": 4, "resign": 0.5, "abort": 0.2}


@dataclass
class Plan:
    game: str
    people: list[Player]
    bots: list[str]
    settings: dict
    rematch: bool


def plan_from(rng):
    game = rng.choice(["gems", "gem-rush", "crazy-eights", "high-card", "duel"])
    seats = 2 if game == "duel" else rng.randint(2, 3)
    bots = [rng.choice(["easy", "medium"])] if rng.random() < 0.4 else []
    # With gems in hand, everyone can afford the same cards from the first moment.
    rich = {"target": 2, "setup": {"gems": [dict.fromkeys("BWGRY", 4 // seats)] * seats}}
    options = {
        "gems": rich,
        "gem-rush": rich | {"take_cooldown_ms": 800, "time_limit_s": 12},
        "crazy-eights": {"deck": [rank + suit for rank in "45678" for suit in "CDHS"]},
        "high-card": {"max_rounds": 5, "tie": rng.choice(["carry", "playoff"])},
        "duel": {"hand_size": 4},
    }[game]
    settings = {"options": options}
    if game != "gem-rush" and rng.random() < 0.4:
        settings["clock"] = rng.choice(_CLOCKS)
    return Plan(game, PEOPLE[: seats - len(bots)], bots, settings, rematch=rng.random() < 0.25)


class Tab:
    """A player's or a spectator's client. It plays sensibly, but for mischief while the weather is bad."""

    def __init__(self, world, plan, player, number):
        self.name = f"{player.name if player else 'spectator'} {number}"
        self.player = player and player.player
        self.connections = {}
        self.sent = []
        """The room, the command and the client's handle on it, in the order sent."""
        self.finished = asyncio.Event()
        self._who = player
        self._hosts = player == HOST and number == 1
        self._world = world
        self._weather = world.weather
        self._plan = plan
        self._rng = world.weather.fork()

    def _connect(self, code):
        return connect_room(
            code,
            self.player,
            since=0,
            encoding=self._rng.choice([JSON, MSGPACK]),
            patience_s=float("inf"),
            open_link=partial(self._world.open_link, self.name, self.player),
            rng=self._rng,
        )

    async def visit(self, code, leave, first=True):
        """Plays the room out, and its rematch, and stays connected until `leave` is set."""
        async with self._connect(code) as room:
            self.connections[code] = room
            if self.player:
                await self._sit_down(room, self._plan.bots if first else [])
                while not room.completed:
                    await self._act(room)
            await room.wait_for(lambda state: state["status"] == "completed")
            if first and self._plan.rematch:
                if self.player:
                    await self._send(room, {"type": "rematch", "options": self._plan.settings["options"]})
                state = await room.wait_for(lambda state: state["next_room"])
                await self.visit(state["next_room"], leave, first=False)
            self.finished.set()
            await leave.wait()

    async def _sit_down(self, room, bots):
        await self._send(room, self._join())
        if self._hosts:
            await self._send(room, *({"type": "add_bot", "level": level} for level in bots))
            await room.wait_for(lambda state: all(state["seats"]) or state["status"] != "not_started")
            await self._send(room, {"type": "start"})
        await room.wait_for(lambda state: state["status"] != "not_started")

    async def _act(self, room):
        state, rng = room.state, self._rng
        commands = self._wanted(state)
        if self._weather.strikes("mischief"):
            [kind] = rng.choices(list(_MISCHIEF), list(_MISCHIEF.values()))
            extra = self._join() if kind == "join" else {"type": kind}
            commands.append(extra | {"text": "Good luck"} if kind == "chat" else extra)
        if commands:
            await asyncio.sleep(rng.choice([0, 0, 0.3, 1]) * rng.random())
            results = await self._send(room, *commands)
            if any(result.ok for result in results):
                return
            if state["seat"] is not None:  # Without a seat, it was the `join` that was refused.
                await asyncio.sleep(0.3)
                return
        await room.wait_for(lambda now: now["seq"] > state["seq"])

    def _wanted(self, state):
        rng, seat, plea = self._rng, state["seat"], state["take_back"]
        if seat is None:
            resigned = any(
                s.get("stands_for") == self.player and s["absence"] == "resigned" for s in state["seats"]
            )
            return [] if resigned else [self._join()]
        if state["status"] == "paused":
            return [{"type": "resume"}]
        if plea and seat in plea["waiting"]:
            return [{"type": "answer_take_back", "agree": rng.random() < 0.8}]
        if seat in state["may_take_back"] and self._weather.strikes("mischief"):
            return [{"type": "take_back"}]
        legal = state["legal"]
        # Everyone wants the same cards, and sends for two of them at once.
        if buys := [move for move in legal if move["type"] == "buy"]:
            moves = buys[-2:] if state["game"] == "gem-rush" else buys[-1:]
        elif legal:
            keen = [move for move in legal if move["type"] in ("play", "take")]
            blind = [move for move in legal if move["type"] == "reserve" and not move.get("card")]
            moves = [rng.choice(blind if blind and rng.random() < 0.2 else keen or legal)]
        elif state["game"] == "gem-rush":  # A cooldown ends with no update.
            moves = [{"type": "take", "gems": dict.fromkeys(rng.sample("BWGRY", 3), 1)}]
        else:
            moves = []
        seen = {} if state["game"] == "gem-rush" else {"seen": state["seq"]}
        return [{"type": "move", "move": move, **seen} for move in moves]

    def _join(self):
        return {"type": "join", "entropy": random_text(self._rng)}

    async def _send(self, room, *commands):
        code, rng = room.state["room"], self._rng
        batch = [command | {"id": f"{self.name}.{len(self.sent) + n}"} for n, command in enumerate(commands)]
        over_http = None
        if batch and self._weather.strikes("repeat"):
            again = rng.choice([*(command for where, command, _ in self.sent[-4:] if where == code), *batch])
            # Over HTTP it races the socket's copy, so it must not be one that waits its turn there.
            if rng.random() < 0.3 and again not in batch[1:]:
                over_http = again
            else:
                batch.append(again)
        handles = [room.send(command) for command in batch]
        self.sent += [(code, command, handle) for command, handle in zip(batch, handles, strict=True)]
        if over_http:
            await self._world.request(partial(self._post_and_get, code, over_http))
        return [await room.result(handle) for handle in handles]

    async def _post_and_get(self, code, command, hall):
        witness = self._world.witness
        conversation = witness.begin(f"{self.name} HTTP", code, self.player)
        witness.note_heard(conversation, command)
        witness.note_told(conversation, await hall.submit(code, self._who, command))
        return await look(witness, self.name, code, self._who, hall)


async def look(witness, name, code, player, hall):
    """A GET of the room's state."""
    conversation = witness.begin(f"{name} GET", code, player and player.player)
    witness.note_look(conversation)
    witness.note_told(conversation, {"type": "state", "state": await hall.state(code, player)})
    return True
