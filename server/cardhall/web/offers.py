"""Which ways to start a game are open to a player, so that the page shows no button that would be refused."""

from typing import Literal

from msgspec import Struct
from starlette.requests import Request

from cardhall.engine import AnyRules
from cardhall.lobby.access import Authorizer
from cardhall.protocol.messages import MatchWanted, NewRoom, Player
from cardhall.protocol.tournaments import NewTournament
from cardhall.web.operations import Operation
from cardhall.web.replies import Reply
from cardhall.web.site import Site

Way = Literal["request", "match", "play_on", "tournament"]


class Offers(Struct):
    games: dict[str, list[Way]]
    """By each game's id."""
    uploads: bool
    """Whether a record's file can be opened."""


def offers_route(site: Site) -> Operation:
    async def list_offers(request: Request) -> Reply[Offers]:
        """Says how this site lets you start each game."""
        player, access = await site.player(request), site.lobby.access
        with site.lobby.in_time():
            games = {rules.id: await _ways(access, player, rules) for rules in site.games}
            return Reply(Offers(games, await access.offers("read_record", player)))

    return Operation("GET", "/api/me/offers", list_offers, token="needed")


async def _ways(access: Authorizer, player: Player, rules: AnyRules) -> list[Way]:
    game, two = rules.id, min(max(2, rules.min_seats), rules.max_seats)
    room = NewRoom(game=game, seats=rules.usual_seats or two)
    answers: dict[Way, bool] = {
        "request": await access.offers("create_room", player, game, "request", room),
        "match": await access.offers("create_room", player, game, "match", MatchWanted(game, two)),
        "play_on": await access.offers("create_room", player, game, "play_on"),
        "tournament": await access.offers("create_tournament", player, game, None, NewTournament(game)),
    }
    return [way for way, allowed in answers.items() if allowed]
