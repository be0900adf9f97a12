"""The HTTP routes that describe the games."""

from functools import cache
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardhall.bots.levels import LEVELS, searches
from cardhall.engine import AnyRules, Registry
from cardhall.engine.shapes import json_schema
from cardhall.web.http import reply
from cardhall.web.page import table_url


def catalog_routes(games: Registry) -> list[Route]:
    async def all_games(request: Request) -> Response:
        return reply({"games": [_outline(rules) for rules in games]})

    async def one_game(request: Request) -> Response:
        return reply(_in_full(games.get(request.path_params["game"])))

    return [Route("/api/games", all_games), Route("/api/games/{game}", one_game)]


@cache
def _outline(rules: AnyRules) -> dict[str, Any]:
    return {
        "id": rules.id,
        "title": rules.title,
        "summary": rules.summary,
        "min_seats": rules.min_seats,
        "max_seats": rules.max_seats,
        "rules_version": rules.rules_version,
        "realtime": rules.realtime,
        "bots": [
            level for level in LEVELS if level == "easy" or level in rules.bots or searches(rules, level)
        ],
        "lowest_wins": rules.lowest_wins,
        "table": table_url(rules),
        "options": json_schema(rules.options_type),
    }


@cache
def _in_full(rules: AnyRules) -> dict[str, Any]:
    return {
        **rules.catalog(),
        **_outline(rules),
        "rules": rules.describe(),
        "moves": json_schema(rules.move_type),
    }
