"""A bot in a tournament: it joins, goes to each of its tables, and tells how it did."""

import logging
from collections.abc import Callable

from cardhall.client.api import Client
from cardhall.client.bot.seat import Finished, Seat
from cardhall.client.connection import RoomConnection
from cardhall.client.errors import ClientError
from cardhall.client.session import Json
from cardhall.protocol.errors import Refusal

log = logging.getLogger("cardhall.bot")


async def play_tournament(
    client: Client, take_seat: Callable[[RoomConnection], Seat], most: float, team: str | None
) -> list[Finished]:
    """One that is run again is the same player, and so carries on as the same entrant."""
    finished: list[Finished] = []
    state = await client.command_tournament("join", team=team)
    me = state["me"]
    if me["status"] in ("open", "running"):
        needs = ", and needs a partner" if me["standing"]["status"] == "needs_partner" else ""
        log.info("%s is in tournament %s%s.", me["standing"]["name"], state["tournament"], needs)
    async for code in client.tournament_rooms():
        try:
            async with client.connect(code) as room:
                finished.append(await take_seat(room).play())
        except (Refusal, ClientError) as error:
            log.warning("%s: cannot be played: %s", code, error)
        if len(finished) >= most:
            break
    log.info("%s", _how_it_went(await client.participation()))
    return finished


def _how_it_went(me: Json) -> str:
    if me["status"] == "cancelled":
        return "The tournament was cancelled."
    if not (standing := me["standing"]) or standing["status"] in ("withdrawn", "removed"):
        return "It is no longer in the tournament."
    verb, points = "finishes" if me["status"] == "finished" else "stands", round(standing["points"], 2)
    return (
        f"{standing['name']} {verb} in place {standing['rank']} of {me['entrants']},"
        f" with {points:g} point{'s' * (points != 1)}."
    )
