"""The HTTP routes that describe the games, and read custom cards for them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, TypedDict

from anyio import to_thread
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.routing import Route

from cardhall.cards import Card
from cardhall.csv_sheets import Reading, read_cards, read_sheet, sheet_too_large
from cardhall.engine import AnyRules, Refusal
from cardhall.engine.declared import declared_by
from cardhall.engine.guard import Guard
from cardhall.engine.schemas import json_schema
from cardhall.engine.sheets import CardSheet
from cardhall.layout import Cover, Face
from cardhall.protocol import limits
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import BadSheet, GameError, NotFound, RateLimited, TooLarge
from cardhall.protocol.messages import Level
from cardhall.web.addresses import address_of
from cardhall.web.http import bytes_of
from cardhall.web.operations import Body, Operation
from cardhall.web.page import table_url
from cardhall.web.replies import Csv, Reply
from cardhall.web.site import Site

Schema = Annotated[dict[str, Any], Meta(description="A JSON Schema.")]


class GameOutline(TypedDict):
    id: str
    title: str
    summary: str
    min_seats: int
    max_seats: int
    usual_seats: int | None
    minutes: int | None
    rules_version: int
    realtime: bool
    bots: Sequence[Level]
    lowest_wins: bool
    card_sheet: bool
    table: str | None
    layout: bool
    cover: Cover | None
    teams: dict[str, list[int]]
    options: Schema


class GameList(Struct):
    games: list[GameOutline]


class GuidePage(TypedDict):
    title: str
    text: str
    picture: list[tuple[str, str | Sequence[Card | Face | None]]]


class GameDetails(GameOutline):
    """A game may add facts of its own, such as its standard `cards`."""

    rules: str
    guide: list[GuidePage]
    moves: Schema
    view: Schema
    private: Schema
    events: Schema


class Cards(Struct):
    """Ready to be a room's `options`."""

    cards: list[Any]


class SheetQuery(Struct):
    report: (
        Annotated[str, Meta(description="With any value, the reply says how the sheet was read.")] | None
    ) = None


def catalog_routes(site: Site) -> list[Route]:
    games = site.games

    async def list_games(request: Request) -> Reply[GameList]:
        """Lists the games."""
        return Reply(GameList([_outline(rules) for rules in games]))

    async def get_game(request: Request) -> Reply[GameDetails]:
        """Gives a game's rules, and the schemas of what is sent in it."""
        return Reply(_in_full(games.get(request.path_params["game"])))

    async def get_cards(request: Request) -> Csv:
        """Gives a game's standard cards as a sheet."""
        rules = games.get(request.path_params["game"])
        sheet = _sheet_of(rules)
        with Guard(rules):
            return Csv(sheet.standard_csv())

    async def read_own_cards(request: Request, body: Body[Csv], query: SheetQuery) -> Reply[Cards | Reading]:
        """Reads a sheet of custom cards."""
        rules = games.get(request.path_params["game"])
        sheet = _sheet_of(rules)
        site.rates.heavy_requests.charge(address_of(request))
        try:
            data = await bytes_of(request, limits.SHEET_BYTES)
        except Refusal as refusal:
            raise sheet_too_large() if isinstance(refusal, TooLarge) else refusal from None
        with Guard(rules, may_refuse=True):
            # Only on request, since programs pass the plain answer on as a room's options.
            if query.report is not None:
                return Reply(await to_thread.run_sync(read_sheet, sheet, data))
            return Reply(Cards(await to_thread.run_sync(read_cards, sheet, data)))

    return [
        Operation("GET", "/api/games", list_games),
        Operation("GET", "/api/games/{game}", get_game, refuses=[GameError]),
        Operation("GET", "/api/games/{game}/cards", get_cards, refuses=[GameError]),
        Operation(
            "POST", "/api/games/{game}/cards", read_own_cards, refuses=[BadSheet, GameError, RateLimited]
        ),
    ]


def _sheet_of(rules: AnyRules) -> CardSheet:
    if rules.card_sheet is None:
        raise NotFound(f"{rules.title} takes no sheet of cards.")
    return rules.card_sheet


@cache
def _outline(rules: AnyRules) -> GameOutline:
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
        "teams": _teams(rules),
        "options": json_schema(rules.options_type),
    }


@cache
def _in_full(rules: AnyRules) -> bytes:
    with Guard(rules):
        declared = declared_by(type(rules))
        details: GameDetails = {
            **_outline(rules),
            "rules": rules.describe(),
            "guide": _guide(rules),
            "moves": json_schema(rules.move_type),
            "view": declared.view,
            "private": declared.private,
            "events": declared.events,
        }
        return JSON.encode({**rules.catalog(), **details})


def _guide(rules: AnyRules) -> list[GuidePage]:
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
