"""A club with its own login, whose members challenge each other at cards. docs/embedding.md explains it.

python examples/club/club.py
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

import club_pages as pages
import uvicorn
from club_books import Books
from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route

from cardhall import Access, Branding, GameResult, Hall
from cardhall.engine import Refusal
from cardhall.protocol.messages import Player, clean_name
from cardhall.web.serving import UVICORN_SETTINGS

GAMES: dict[str, dict[str, Any]] = {
    "high-card": {"max_rounds": 3, "rank_by": "rounds"},
    "duel": {},
    "gems": {},
}


class Club:
    def __init__(self, folder: Path) -> None:
        self.books = Books(folder / "club.db")
        self.hall = Hall(
            folder / "club-hall.db",
            GAMES,
            authenticate=self.authenticate,
            sign_in_url="/login",
            authorize=self.authorize,
            on_finished=self.on_finished,
            branding=Branding(pages.NAME, felt=pages.FELT, accent=pages.ACCENT, home_url="/"),
        )
        routes = [
            Route("/", self.home),
            Route("/login", self.login_form),
            Route("/login", self.login, methods=["POST"]),
            Route("/logout", self.logout, methods=["POST"]),
            Route("/challenges", self.challenge, methods=["POST"]),
            Route("/challenges/{room}/call-off", self.call_off, methods=["POST"]),
            Mount("/cards", self.hall.app),
        ]
        self.app: Starlette = Starlette(routes=routes, lifespan=self.lifespan)

    @asynccontextmanager
    async def lifespan(self, app: Starlette) -> AsyncIterator[None]:
        with self.books.opened():
            async with self.hall:
                yield

    # What the hall asks of the club.

    async def authenticate(self, token: str | None, connection: HTTPConnection) -> Player | None:
        return self.member(connection)

    def authorize(self, access: Access) -> bool:
        if access.action == "create_room":
            raise Refusal("forbidden", "Games here begin with a challenge, on the club's own page.")
        return access.action in ("watch", "read_record") and access.player is not None

    def on_finished(self, room: str, record: dict[str, Any], result: GameResult) -> None:
        if result["data"]:  # Only a challenge has any, and its room is refereed.
            winner = result["winners"][0] if len(result["winners"]) == 1 else None
            self.books.note_result(result["data"]["challenge"], winner, result["reason"])

    # The club's own pages.

    def member(self, connection: HTTPConnection) -> Player | None:
        return self.books.member_with(connection.cookies.get("session", ""))

    async def home(self, request: Request) -> Response:
        me, titles = self.member(request), {rules.id: rules.title for rules in self.hall.games}
        if me is None:
            return RedirectResponse("/login", 303)
        return pages.home(me, self.books.members(), titles, self.books.challenges())

    async def login_form(self, request: Request) -> Response:
        return pages.login()

    async def login(self, request: Request) -> Response:
        """It takes any name on trust. Your own passwords or single sign-on go here."""
        try:
            name = clean_name((await fields_of(request)).get("name", ""))
        except Refusal as refusal:
            return pages.login(refusal.message)
        back = request.query_params.get("next", "")
        # Only to a page of ours, or a link could send a member from here to any site.
        response = RedirectResponse(back if back.startswith("/cards/") else "/", 303)
        response.set_cookie("session", self.books.log_in(name), httponly=True, samesite="lax")
        return response

    async def logout(self, request: Request) -> Response:
        self.books.log_out(request.cookies.get("session", ""))
        return RedirectResponse("/login", 303)

    async def challenge(self, request: Request) -> Response:
        me, asked = self.member(request), await fields_of(request)
        rival = next((each for each in self.books.members() if each.player == asked.get("rival")), None)
        game = asked.get("game", "")
        if me is None or rival is None or rival == me or game not in GAMES:
            return RedirectResponse("/", 303)
        number = self.books.add_challenge(game, me, rival)
        state = await self.hall.create_room(
            None,
            game,
            2,
            players=[me, rival],
            options=GAMES[game],
            clock={"total_s": 600, "increment_s": 5},
            draw_seats=True,
            data={"challenge": number},
        )
        self.books.note_room(number, state["room"])
        return RedirectResponse(f"/cards/r/{state['room']}", 303)

    async def call_off(self, request: Request) -> Response:
        """Either player may, but only before the deal, when nobody has seen a card."""
        me, room = self.member(request), request.path_params["room"]
        challenge = next((each for each in self.books.challenges() if each.room == room), None)
        if me and challenge and me in challenge.players:
            try:
                if (await self.hall.state(room))["status"] != "not_started":
                    return pages.notice("That game has begun, so it is too late to call it off.")
                await self.hall.end_room(room)
            except Refusal as refusal:
                if refusal.code != "no_such_room":  # A room that is never dealt expires.
                    raise
            self.books.note_result(challenge.number, None, "cancelled")
        return RedirectResponse("/", 303)


async def fields_of(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


if __name__ == "__main__":
    uvicorn.run(Club(Path()).app, port=8000, **UVICORN_SETTINGS)
