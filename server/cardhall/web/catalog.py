"""The HTTP routes that describe the games, and read custom cards for them."""

from contextlib import suppress
from functools import cache
from typing import Any

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardhall.csv_sheets import read_cards, read_sheet, sheet_too_large
from cardhall.engine import AnyRules, Refusal
from cardhall.engine.guard import Guard
from cardhall.engine.plain_data import json_schema
from cardhall.engine.sheets import CardSheet
from cardhall.protocol import limits
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import NotFound, TooLarge
from cardhall.web.addresses import address_of
from cardhall.web.http import bytes_of, reply
from cardhall.web.page import table_url
from cardhall.web.site import Site


def catalog_routes(site: Site) -> list[Route]:
    games = site.games

    async def all_games(request: Request) -> Response:
        return reply({"games": [_outline(rules) for rules in games]})

    async def one_game(request: Request) -> Response:
        return reply(_in_full(games.get(request.path_params["game"])))

    async def cards(request: Request) -> Response:
        rules = games.get(request.path_params["game"])
        sheet = _sheet_of(rules)
        if request.method != "POST":
            saved_as = {"Content-Disposition": "attachment"}
            with Guard(rules):
                return Response(sheet.standard_csv(), headers=saved_as, media_type="text/csv")
        site.rates.heavy_requests.charge(address_of(request))
        try:
            data = await bytes_of(request, limits.SHEET_BYTES)
        except Refusal as refusal:
            raise sheet_too_large() if isinstance(refusal, TooLarge) else refusal from None
        with Guard(rules, may_refuse=True):
            # Only on request, since programs pass the plain answer on as a room's options.
            if "report" in request.query_params:
                return reply(await to_thread.run_sync(read_sheet, sheet, data))
            return reply({"cards": await to_thread.run_sync(read_cards, sheet, data)})

    return [
        Route("/api/games", all_games),
        Route("/api/games/{game}", one_game),
        Route("/api/games/{game}/cards", cards, methods=["GET", "POST"]),
    ]


def _sheet_of(rules: AnyRules) -> CardSheet:
    if rules.card_sheet is None:
        raise NotFound(f"{rules.title} takes no sheet of cards.")
    return rules.card_sheet


@cache
def _outline(rules: AnyRules) -> dict[str, Any]:
    return {
        "id": rules.id,
        "title": rules.title,
        "summary": rules.summary,
        "min_seats": rules.min_seats,
        "max_seats": rules.max_seats,
        "usual_seats": rules.usual_seats,
        "minutes": rules.minutes,
        "rules_version": rules.rules_version,
        "realtime": rules.realtime,
        "bots": rules.bot_levels(rules.options_type()),
        "lowest_wins": rules.lowest_wins,
        "card_sheet": rules.card_sheet is not None,
        "table": table_url(rules),
        "layout": rules.has_layout,
        "cover": rules.cover,
        "options": json_schema(rules.options_type),
    }


@cache
def _in_full(rules: AnyRules) -> bytes:
    with Guard(rules):
        more = {"rules": rules.describe(), "guide": _guide(rules), "moves": json_schema(rules.move_type)}
        return JSON.encode({**rules.catalog(), **_outline(rules), **more, "teams": _teams(rules)})


def _guide(rules: AnyRules) -> list[dict[str, object]]:
    """A picture goes as pairs, since JavaScript reorders an object's keys where they are numbers."""
    return [
        {"title": step.title, "text": step.text, "picture": list(step.picture.items())}
        for step in rules.guide
    ]


def _teams(rules: AnyRules) -> dict[str, list[int]]:
    """Each seat's team, for each number of seats at which there are partners."""
    by_count = {}
    for seats in range(rules.min_seats, rules.max_seats + 1):
        with suppress(Exception):  # A game need not have teams for a number of seats that it refuses.
            if len(set(teams := list(rules.teams(seats)))) < seats:
                by_count[str(seats)] = teams
    return by_count
