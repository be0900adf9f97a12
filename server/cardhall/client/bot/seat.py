"""One bot's game in one room."""

import logging
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import anyio

from cardhall.client.bot.faults import Fault, refused
from cardhall.client.bot.thinking import Choice
from cardhall.client.connection import RoomConnection
from cardhall.client.session import Json
from cardhall.protocol.errors import BadRequest, Refusal

MOST_FAULTS = 3
_ASK_AGAIN_S = 0.25
_OVERTAKEN = {"stale", "not_your_turn", "wrong_status", "not_seated"}

log = logging.getLogger("cardhall.bot")


@dataclass(frozen=True)
class Finished:
    """A game that the bot is done with. `outcome` is None if it goes on without the bot."""

    room: str
    seat: int | None
    outcome: Json | None
    faults: tuple[str, ...]
    resigned: bool


class Seat:
    def __init__(self, room: RoomConnection, choose: Callable[[Json], Awaitable[Choice]], name: str) -> None:
        self._room = room
        self._choose = choose
        self._who = f"{room.state['room']}: {name}"
        self._faults: list[str] = []
        self._first_seen = (-1, 0.0)

    async def play(self) -> Finished:
        room, seat, resigned = self._room, self._room.state["seat"], False
        if seat is None and not room.completed:
            seat = (await room.join()).seat
        if seat is not None and not room.completed:
            log.info("%s has seat %d in %s.", self._who, seat, room.state["game"])
        while not resigned:
            state = await room.wait_for(lambda now: now["legal"] or now["seat"] is None or room.completed)
            seat = seat if state["seat"] is None else state["seat"]
            if not state["legal"]:
                break
            try:
                await self._move(state)
            except Fault as fault:
                resigned = await self._cover_for(fault, state)
        log.info("%s %s.", self._who, _how_it_went(room.state["outcome"], seat))
        return Finished(room.state["room"], seat, room.state["outcome"], tuple(self._faults), resigned)

    async def _move(self, state: Json) -> None:
        realtime = self._room.realtime
        move, place = await self._choose(self._with_time_now(state) if realtime else state)
        if move is None and realtime:
            return await self._await_news(state)
        if not isinstance(move, dict):
            raise refused(move, "a move is a dict, such as one of state['legal']", place)
        try:
            await self._room.move(move, seen=state["seq"])
        except Refusal as refusal:
            # With no turns, a sound move can still lose a race, or come before a wait is over.
            unlucky = realtime and (move in state["legal"] or self._room.state["seq"] != state["seq"])
            if refusal.code not in _OVERTAKEN and (refusal.code == BadRequest.code or not unlucky):
                raise refused(move, refusal.message, place) from None
            await self._await_news(state)
        return None

    async def _cover_for(self, fault: Fault, state: Json) -> bool:
        """Keeps the room going, and returns whether that took a resignation."""
        self._faults.append(str(fault))
        gives_up = len(self._faults) >= MOST_FAULTS
        remedy = "it resigns" if gives_up else "a random move is made for it"
        log.warning("%s %s", self._who, fault, exc_info=fault.__cause__ if len(self._faults) == 1 else None)
        log.warning("%s is at fault %d of %d, so %s.", self._who, len(self._faults), MOST_FAULTS, remedy)
        with suppress(Refusal):  # The room has moved on, which is all that is wanted.
            if gives_up:
                await self._room.command("resign")
            else:
                await self._room.move(random.choice(state["legal"]), seen=state["seq"])
        return gives_up

    async def _await_news(self, state: Json) -> None:
        with anyio.move_on_after(_ASK_AGAIN_S):
            await self._room.wait_for(lambda now: now["seq"] != state["seq"])

    def _with_time_now(self, state: Json) -> Json:
        """A state's `t` is that of its entry, and a bot that waits for a moment would never see it come."""
        if self._first_seen[0] != state["seq"]:
            self._first_seen = (state["seq"], anyio.current_time())
        return state | {"t": state["t"] + int(1000 * (anyio.current_time() - self._first_seen[1]))}


def _how_it_went(outcome: Json | None, seat: int | None) -> str:
    if outcome is None or seat is None:
        return "has no seat in this game now"
    if outcome["reason"] == "abort":
        return "stops, as the host ended the game"
    if outcome["reason"] == "abandoned":
        return "stops, as the game was abandoned"
    if outcome["reason"] == "closed":
        return "stops, as the operator closed the room"
    if outcome["reason"] in ("called_off", "restored"):
        return "stops, as the game was called off"
    rank = "wins" if outcome["winners"] == [seat] else f"ranks {outcome['ranks'][seat]}"
    return f"{rank}, with a score of {outcome['scores'][seat]} ({outcome['reason']})"
