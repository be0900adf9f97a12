"""Which rooms a bot plays: one and its rematches, a tournament's, or all in which a seat is kept for it."""

import logging
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import anyio

from cardhall.client.address import Address
from cardhall.client.api import Client
from cardhall.client.backoff import PATIENCE_S
from cardhall.client.bot.entrant import play_tournament
from cardhall.client.bot.identity import sign_in
from cardhall.client.bot.loading import BotFunction
from cardhall.client.bot.seat import Finished, Seat
from cardhall.client.bot.thinking import MOVE_TIMEOUT_S, SideLoop, think
from cardhall.client.connection import RoomConnection
from cardhall.client.errors import ClientError
from cardhall.client.tasks import background_tasks
from cardhall.protocol.errors import Refusal, WrongStatus
from cardhall.protocol.limits import PAGE_SIZE

REMATCH_WAIT_S = 60.0
_LOOK_EVERY_S = 0.5

log = logging.getLogger("cardhall.bot")

TakeSeat = Callable[[RoomConnection], Seat]


async def run_bot(
    function: BotFunction,
    url: str,
    name: str,
    *,
    wait: bool = False,
    games: int | None = None,
    move_timeout_s: float = MOVE_TIMEOUT_S,
    rematch_wait_s: float = REMATCH_WAIT_S,
    token_file: Path | None = None,
    side_loop: SideLoop | None = None,
    team: str | None = None,
) -> list[Finished]:
    """Plays the room or the tournament of that link or, with `wait`, every room that keeps it a seat.

    It stops after `games` games. An async function runs on the caller's loop, unless given a `side_loop`.
    """
    most = math.inf if games is None else games
    choose = partial(think, function, timeout_s=move_timeout_s, side_loop=side_loop)
    take_seat = partial(Seat, choose=choose, name=name)
    enters = not wait and Address.parse(url).tournament is not None
    async with Client(url, patience_s=math.inf if wait or enters else PATIENCE_S) as client:
        if not (wait or enters or client.address.room):
            raise ValueError(f"{url!r} is not an invite link, like http://host:8000/r/K7QF2M.")
        me = await sign_in(client, name, token_file)
        log.info("%s is player %s at %s", me["name"], me["player"], client.address.base)
        if enters:
            return await play_tournament(client, take_seat, most, team)
        if wait:
            log.info("Waiting for rooms that keep a seat for that player.")
            return await _play_kept_seats(client, take_seat, most)
        return await _play_with_rematches(client, take_seat, most, rematch_wait_s)


async def _play_with_rematches(
    client: Client, take_seat: TakeSeat, most: float, rematch_wait_s: float
) -> list[Finished]:
    finished: list[Finished] = []
    code = client.address.room
    while code:
        async with client.connect(code) as room:
            if room.completed and not finished:
                # An old link leads on to the game that its players are in now.
                if not (code := room.state["next_room"]):
                    raise WrongStatus(f"The game in room {room.state['room']} is over.")
                continue
            finished.append(game := await take_seat(room).play())
            if game.resigned or not game.outcome or len(finished) >= most:
                break
            if rematch_wait_s:
                log.info("Waiting %g s for a rematch.", rematch_wait_s)
            with anyio.move_on_after(rematch_wait_s):
                await room.wait_for(lambda state: state["next_room"])
            code = room.state["next_room"]
    return finished


async def _play_kept_seats(client: Client, take_seat: TakeSeat, most: float) -> list[Finished]:
    finished: list[Finished] = []
    known: set[str] = set()
    playing: set[str] = set()

    async def play(code: str) -> None:
        try:
            async with client.connect(code) as room:
                finished.append(await take_seat(room).play())
        except (Refusal, ClientError) as error:
            log.warning("%s: cannot be played: %s", code, error)
        finally:
            playing.remove(code)

    async with background_tasks() as tasks:
        while len(finished) < most:
            for code in reversed(await _new_open_rooms(client, known)):
                if len(finished) + len(playing) < most:
                    known.add(code)
                    playing.add(code)
                    tasks.start_soon(play, code)
            await anyio.sleep(_LOOK_EVERY_S)
    return finished


async def _new_open_rooms(client: Client, known: set[str]) -> list[str]:
    """Newest first. Seats are kept when a room is made, so the search ends at a whole page of old news."""
    found, old_news = [], 0
    async for room in client.rooms(mine=True):
        if room["room"] in known:
            if (old_news := old_news + 1) == PAGE_SIZE:
                break
        elif room["status"] == "completed":
            known.add(room["room"])
        else:
            found.append(room["room"])
    return found
