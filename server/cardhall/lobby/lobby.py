"""Everything that a running hall offers, whichever way it is reached."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import anyio
from msgspec import Raw

from cardhall.lobby.access import Authorize, Authorizer
from cardhall.lobby.matchmaking import Matchmaker
from cardhall.lobby.moderation import Moderation
from cardhall.lobby.new_rooms import RoomMaker
from cardhall.lobby.outages import Outages
from cardhall.lobby.players import Players
from cardhall.lobby.ratings import Ratings
from cardhall.lobby.reviews import Reviews
from cardhall.lobby.rooms import OneAnswer, Rooms
from cardhall.lobby.upkeep import Upkeep
from cardhall.lobby.waker import Waker
from cardhall.protocol import limits
from cardhall.protocol.errors import BadRequest, Refusal, Unavailable
from cardhall.protocol.messages import Player, Result
from cardhall.protocol.replies import Leaderboard, ListedRoom, RoomList
from cardhall.rooms.requests import Request
from cardhall.rooms.services import Services
from cardhall.storage import StorageError
from cardhall.storage.members import host_in
from cardhall.storage.rooms import Part, RoomStore
from cardhall.tournaments.service import Tournaments

_NEWEST = 2**62


class Lobby:
    def __init__(self, services: Services, rooms: Rooms, authorize: Authorize | None = None) -> None:
        self.services = services
        self.access = Authorizer(services.journal, authorize)
        self.players = Players(services.journal)
        self.rooms = rooms
        self.maker = RoomMaker(services, self.players)
        self.ratings = Ratings(services.journal)
        self.reviews = Reviews(services)
        self.moderation = Moderation(services, rooms, self.ratings)
        self.waker = Waker(services, rooms)
        services.on_sleep = self.waker.expect
        self.outages = Outages(services.clock)
        self.upkeep = Upkeep(services, self.rooms, self.outages)
        self.matchmaker = Matchmaker(services, self.rooms, self.maker)
        self.tournaments = Tournaments(services, rooms.order)

    @contextmanager
    def in_time(self) -> Iterator[None]:
        """Turns a database that fails or stalls into `unavailable`, and logs the cause of any such answer."""
        try:
            with anyio.fail_after(self.services.limits.answer_s):
                yield
        except TimeoutError:
            self.outages.note(f"The database or a room gave no answer in {self.services.limits.answer_s} s.")
            raise Unavailable("The server took too long. Send that again.") from None
        except StorageError as error:
            self.outages.note(str(error))
            raise Unavailable("The server's database failed. Send that again.") from None
        except Unavailable as refusal:
            self.outages.note(f"{refusal} {refusal.__context__ or ''}".rstrip())
            raise

    async def submit(self, code: str, request: Request) -> Result:
        """Sends one command, whose sender is a `OneAnswer`. Raises only if there is no such room."""
        assert isinstance(request.sender, OneAnswer)
        try:
            with self.in_time():
                await self.rooms.send(code, request)
                result = await request.sender.result
        except Refusal as refusal:
            return Result.refused(request.id, refusal)
        if result.error and result.error.code == Unavailable.code:
            self.outages.note(result.error.message)
        if result.error and result.error.code in ("no_such_room", "damaged_room"):
            raise result.error.as_refusal()
        return result

    async def list_rooms(
        self, member: str | None, after: str | None, only: str | None = None, viewer: Player | None = None
    ) -> RoomList:
        """A page of one player's rooms, or with None of the public ones that the viewer may watch."""
        before, stored = position_after(after), RoomStore(self.services.journal)
        parts: list[Part] = ["unfinished", "finished", "invited"] if member else ["unfinished", "finished"]
        part = next((each for each in parts if each == only), None)
        if only is not None and not part:
            raise BadRequest(f"`only` must be one of: {', '.join(parts)}.")
        if part == "invited":
            rows = _few_of_each_host(await stored.page(member, before, limits.INVITATIONS_READ, part))
        else:
            rows = await stored.page(member, before, limits.PAGE_SIZE + 1, part)
        page = rows[: limits.PAGE_SIZE]
        following = str(page[-1][0]) if len(rows) > len(page) else None
        shown = [summary for _, summary in page]
        if member is None:
            shown = await self.access.watchable(viewer, shown)
        return {"rooms": [cast(ListedRoom, Raw(summary)) for summary in shown], "next": following}

    async def leaderboard(self, game: str, after: str | None) -> Leaderboard:
        skip = _position(after)
        rows = await self.ratings.leaderboard(self.services.games.get(game).id, skip, limits.PAGE_SIZE + 1)
        following = str(skip + limits.PAGE_SIZE) if len(rows) > limits.PAGE_SIZE else None
        return {"ratings": rows[: limits.PAGE_SIZE], "next": following}


def _few_of_each_host(rows: list[tuple[int, bytes]]) -> list[tuple[int, bytes]]:
    """So that one host's invitations cannot bury another's."""
    seen, kept = Counter[str | None](), []
    for row in rows:
        seen[host := host_in(row[1])] += 1
        if host is None or seen[host] <= limits.INVITATIONS_A_HOST:
            kept.append(row)
    return kept


def position_after(after: str | None) -> int:
    """Where a page of a list that is newest first begins."""
    return _position(after) or _NEWEST


def _position(after: str | None) -> int:
    if after and not (after.isascii() and after.isdigit() and len(after) < 19):
        raise BadRequest("`after` must be the `next` of an earlier page.")
    return int(after or 0)
