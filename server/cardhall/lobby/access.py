"""Asking an embedder's `authorize` who may make a room, watch one or read a record.

It is asked where a request arrives, from what is stored, so no room waits for it and any node can answer.
"""

import inspect
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import msgspec
from msgspec import Struct

from cardhall.engine.commands.rematch import Rematch
from cardhall.lobby.app_data import Origin, origin_of, origins_of
from cardhall.protocol.errors import Forbidden, NoSuchRoom, Refusal, Unauthorized, Unavailable
from cardhall.protocol.messages import Player
from cardhall.protocol.states import Sitter
from cardhall.protocol.status import NOT_STARTED, Status
from cardhall.protocol.tournaments import Enter, NewTournament, TournamentCommand
from cardhall.storage import Journal
from cardhall.storage.rooms import RoomStore
from cardhall.tournaments.service import Outline

Action = Literal[
    "create_room", "watch", "read_record", "create_tournament", "join_tournament", "watch_tournament"
]
Via = Literal["request", "match", "rematch", "play_on"]

_WORDS: dict[Action, str] = {
    "create_room": "start that game",
    "watch": "see this game",
    "read_record": "see this game's record",
    "create_tournament": "make that tournament",
    "join_tournament": "join this tournament",
    "watch_tournament": "see this tournament",
}

log = logging.getLogger("cardhall")


class Access(Struct, frozen=True):
    """What somebody asks for. docs/embedding.md describes each field."""

    action: Action
    player: Player | None
    game: str | None = None
    room: str | None = None
    players: tuple[str, ...] = ()
    data: Any = None
    via: Via | None = None
    settings: dict[str, Any] = {}
    tournament: str | None = None
    offer: bool = False


Authorize = Callable[[Access], Awaitable[bool] | bool]
"""Says whether it is allowed. To give its own words, it raises a `Refusal`."""


class NotAllowed(Forbidden):
    """`authorize` has said no to this player, so a socket need not try again."""


class _Summary(Struct):
    room: str
    game: str
    status: Status
    host: str | None
    seats: list[Sitter | None]
    kept: list[Player | None] = []
    next_room: str | None = None

    @property
    def players(self) -> tuple[str, ...]:
        seated = [seat.stands_for or seat.player for seat in self.seats if seat and _is_a_players(seat)]
        kept = [person.player for person in self.kept if person]
        return tuple(dict.fromkeys(filter(None, (*seated, *kept, self.host))))

    def includes(self, player: Player | None) -> bool:
        return player is not None and player.player in self.players


_read_summary = msgspec.json.Decoder(_Summary).decode


class Authorizer:
    """Each `check` raises a `Refusal` or returns. With no hook it returns at once, having read nothing."""

    def __init__(self, journal: Journal, hook: Authorize | None) -> None:
        self._journal = journal
        self._hook = hook
        self.on = hook is not None

    async def check(self, access: Access) -> None:
        if refusal := await self._refusal_of(access):
            raise refusal

    async def offers(
        self,
        action: Action,
        player: Player,
        game: str | None = None,
        via: Via | None = None,
        settings: Struct | None = None,
    ) -> bool:
        """Whether to show the button for it. Nothing is made."""
        access = Access(action, player, game, via=via, settings=_as_asked(settings), offer=True)
        return not await self._refusal_of(access)

    async def check_new_room(self, player: Player, via: Via, game: str, settings: Struct | None) -> None:
        if self.on:
            await self.check(Access("create_room", player, game, via=via, settings=_as_asked(settings)))

    async def check_watching(self, player: Player | None, code: str) -> None:
        """Those who have a part in a room are never kept from it."""
        if self.on and not (room := await self._summary(code)).includes(player):
            await self.check(_watching(player, room, await origin_of(self._journal, code)))

    async def check_record(self, player: Player | None, code: str | None) -> None:
        """With no code, of a record that is uploaded."""
        if self.on and code is None:
            await self.check(Access("read_record", player))
        elif self.on and code:
            room, origin = await self._summary(code), await origin_of(self._journal, code)
            await self.check(Access("read_record", player, room.game, code, room.players, origin.data))

    async def check_rematch(self, player: Player, code: str, command: Rematch) -> None:
        """Once somebody has made the next room, the others only follow."""
        if not self.on:
            return
        room = await self._summary(code)
        if room.next_room is None and room.includes(player):
            game, data = command.game or room.game, (await origin_of(self._journal, code)).data
            await self.check(
                Access("create_room", player, game, code, room.players, data, "rematch", _as_asked(command))
            )

    async def check_new_tournament(self, player: Player, asked: NewTournament) -> None:
        if self.on:
            await self.check(Access("create_tournament", player, asked.game, settings=_as_asked(asked)))

    async def check_following(self, player: Player | None, tournament: Outline) -> None:
        """Its organiser and its entrants are never kept from it."""
        if self.on and not (player and player.player in (tournament.organiser, *tournament.players)):
            await self.check(_at_tournament("watch_tournament", player, tournament))

    async def check_tournament_command(
        self, player: Player, tournament: Outline, command: TournamentCommand
    ) -> None:
        if self.on and isinstance(command, Enter) and player.player not in tournament.players:
            await self.check(_at_tournament("join_tournament", player, tournament))

    async def watchable(self, player: Player | None, summaries: list[bytes]) -> list[bytes]:
        """Those of a list of rooms that the player may watch."""
        if not self.on:
            return summaries
        rooms = [_read_summary(summary) for summary in summaries]
        origins = await origins_of(self._journal, [room.room for room in rooms])
        return [
            summary
            for summary, room in zip(summaries, rooms, strict=True)
            if room.room in origins
            and (
                room.includes(player)
                or not await self._refusal_of(_watching(player, room, origins[room.room]))
            )
        ]

    async def _refusal_of(self, access: Access) -> Refusal | None:
        if self._hook is None:
            return None
        try:
            answer = self._hook(access)
            if await answer if inspect.isawaitable(answer) else answer:
                return None
        except Refusal as refusal:
            return (NotAllowed if access.player else Unauthorized)(refusal.message)
        except Exception:
            log.exception("`authorize` failed when asked about `%s`.", access.action)
            raise Unavailable("This site could not check what you may do. Try again.") from None
        if access.player is None:
            return Unauthorized(f"Sign in to {_WORDS[access.action]}.")
        return NotAllowed(f"This site does not let you {_WORDS[access.action]}.")

    async def _summary(self, code: str) -> _Summary:
        if summary := await RoomStore(self._journal).summary(code):
            return _read_summary(summary)
        raise NoSuchRoom(f"There is no room {code}.")


def _watching(player: Player | None, room: _Summary, origin: Origin) -> Access:
    if player and origin.matched and room.status == NOT_STARTED:  # A seeker looks before sitting down.
        settings = {"game": room.game, "seats": len(room.seats)}
        return Access("create_room", player, room.game, via="match", settings=settings)
    return Access("watch", player, room.game, room.room, room.players, origin.data)


def _at_tournament(action: Action, player: Player | None, tournament: Outline) -> Access:
    players = tuple(dict.fromkeys((*tournament.players, tournament.organiser)))
    return Access(action, player, tournament.game, players=players, tournament=tournament.code)


def _is_a_players(seat: Sitter) -> bool:
    return seat.absence != "kicked" and bool(seat.stands_for or not seat.level)


def _as_asked(settings: Struct | None) -> dict[str, Any]:
    fields = msgspec.to_builtins(settings) if settings else {}
    return {name: value for name, value in fields.items() if value is not None and name not in ("id", "type")}
