"""What a chat app shows for a link. A room's is read from the list of rooms, so no room is loaded."""

import re
import unicodedata
from contextlib import suppress
from typing import Any, NamedTuple

import anyio
from starlette.requests import Request

from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import NoSuchRoom, Refusal
from cardhall.protocol.status import COMPLETED, NOT_STARTED
from cardhall.rooms.services import CODE_LENGTH, CODE_LETTERS
from cardhall.storage.rooms import RoomStore
from cardhall.tournaments.service import tournament_code
from cardhall.web.addresses import address_of
from cardhall.web.site import Site
from cardhall.web.tournaments import visit_to

_CODE = re.compile(rf"(?<![A-Z0-9])[{CODE_LETTERS}]{{{CODE_LENGTH}}}(?![A-Z0-9])")
_PATIENCE_S = 1
_NAMES_SHOWN = 4


class Preview(NamedTuple):
    title: str
    description: str


async def preview_of(site: Site, request: Request) -> Preview | None:
    """None if there is nothing to tell, whatever the cause: the page must load anyway, and says why."""
    found = _CODE.search(unicodedata.normalize("NFKC", request.path_params["room"]).upper())
    if found is None:
        return None
    with (
        anyio.move_on_after(_PATIENCE_S),
        suppress(Refusal),
        site.addresses.visiting(address_of(request), found[0]) as code,
        site.lobby.in_time(),
    ):
        await site.lobby.access.check_watching(None, code)  # A chat app shows it to anyone.
        summary = await RoomStore(site.lobby.services.journal).summary(code)
        if summary is None:
            raise NoSuchRoom("There is no such room.")
        return _worded(site, JSON.decode(summary))
    return None


async def tournament_preview(site: Site, request: Request) -> Preview | None:
    with anyio.move_on_after(_PATIENCE_S), suppress(Refusal):
        lobby, code = site.lobby, tournament_code(request.path_params["tournament"])
        with site.addresses.guessing(address_of(request), visit_to(code)), lobby.in_time():
            await lobby.access.check_following(None, await lobby.tournaments.outline(code))
            state = await lobby.tournaments.state(code, None)
        game = site.games.get(state.settings.game).title
        kind = "Swiss" if state.settings.format == "swiss" else "round robin"
        stage = {"open": "It is open for entries.", "running": f"Round {state.round} of {state.rounds}."}
        return Preview(
            state.title or f"{game} tournament",
            f"A {kind} in {game}, organised by {state.organiser.name}. "
            + stage.get(state.status, "It is over."),
        )
    return None


def _worded(site: Site, room: dict[str, Any]) -> Preview:
    rules = site.games.get(room["game"])
    title = {NOT_STARTED: "You're invited to {}", COMPLETED: "A finished game of {}"}.get(
        room["status"], "Watch a game of {}"
    )
    names = [seat["name"] for seat in room["seats"] if seat]
    if len(names) > _NAMES_SHOWN:
        names[_NAMES_SHOWN - 1 :] = [f"and {len(names) - _NAMES_SHOWN + 1} others"]
    company = f"At the table: {', '.join(names)}. " if names else ""
    return Preview(title.format(rules.title), f"{company}{rules.summary}".strip())
