"""Everything that can be asked of a hall's tournaments, whichever way it is reached."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple
from weakref import WeakKeyDictionary

import anyio
import msgspec

from cardhall.protocol import limits
from cardhall.protocol.errors import IdReused, NoSuchTournament, Unavailable
from cardhall.protocol.messages import Player
from cardhall.protocol.reading import fingerprint
from cardhall.protocol.tournaments import (
    Enter,
    NewTournament,
    Participation,
    TournamentCommand,
    TournamentList,
    TournamentState,
    TournamentSummary,
)
from cardhall.rooms.services import CODE_LENGTH, Services
from cardhall.storage import StorageError
from cardhall.storage.tournaments import TournamentStore
from cardhall.tournaments import entries
from cardhall.tournaments.commands import decide
from cardhall.tournaments.director import Director
from cardhall.tournaments.log import Log, Logs, paced
from cardhall.tournaments.plan import clean_title, plan_for
from cardhall.tournaments.tables import Order
from cardhall.tournaments.views import View, participation_of, state_of, view_of

_ATTEMPTS = 10
_NAMES_LAST_MS = 1000


def tournament_code(text: str) -> str:
    if len(text) != CODE_LENGTH or not (text.isascii() and text.isalnum()):
        raise NoSuchTournament(f"There is no such tournament: a code is {CODE_LENGTH} letters and digits.")
    return text.upper()


class Outline(NamedTuple):
    """Enough to judge who may see a tournament."""

    code: str
    version: int
    game: str
    organiser: str
    players: tuple[str, ...]


class Tournaments:
    def __init__(self, services: Services, order: Order) -> None:
        self._services = services
        self._store = TournamentStore(services.journal)
        self._logs = Logs(services)
        self._views: WeakKeyDictionary[Log, tuple[View, int]] = WeakKeyDictionary()
        self.director = Director(services, self._logs, order)
        services.on_fixture, services.on_nodes = self.director.nudge, self.director.sweep

    async def make(
        self, organiser: Player, asked: NewTournament, charge: Callable[[], None] = lambda: None
    ) -> str:
        """Returns its code. `charge` may refuse one that would be new."""
        services, now = self._services, self._services.clock.wall_ms()
        request = _request(organiser, asked)
        await services.pacer.turn()
        plan = plan_for(organiser.player, asked, services.games.get(asked.game))
        title = clean_title(asked.title)
        for attempt in range(_ATTEMPTS):
            if request and (earlier := await self._store.made_by(request[0])):
                if earlier[1] != request[1]:
                    raise IdReused("That `id` was used to make a tournament with other settings.")
                return earlier[0]
            if attempt == 0:
                charge()
                await self._store.delete("open", now - limits.UNSTARTED_TOURNAMENT_DAYS * limits.DAY_MS)
            code = services.new_code()
            made = TournamentSummary(
                code, title, plan.settings.game, asked.format, "open", plan.organiser, now
            )
            if await self._store.add(made, msgspec.json.encode(plan), request):
                return code
        raise Unavailable("No free tournament code was found. Try again.")

    async def submit(self, code: str, player: Player, command: TournamentCommand) -> None:
        services, request = self._services, _request(player, command)
        current = await self._logs.current(code)
        tournament = current.tournament
        rules = services.games.get(tournament.settings.game, tournament.plan.rules_version)

        async def judged() -> entries.Fact | None:
            if request and (earlier := tournament.answered.get(request[0])):
                if earlier != request[1]:
                    raise IdReused("That `id` was used for another command.")
                return None
            fact = decide(tournament, player.player, command, rules, services.chance.getrandbits(48))
            # These rows go first. One too many does no harm, and one too few after a crash would.
            if fact and isinstance(command, Enter):
                await self._store.note_player(code, player.player)
            if isinstance(fact, entries.Started | entries.Stopped):
                await self._store.set_stage(code, "running", services.clock.wall_ms())
            return fact

        services.rates.commands.charge(player.player)
        try:
            await current.add(judged, request)
        finally:  # An entry that failed may be stored all the same.
            self.director.nudge(code)

    async def state(self, code: str, player: str | None, from_round: int = 1) -> TournamentState:
        current = await self._current(code)
        async with current.lock:
            view, now = await self._view(current), self._services.clock.wall_ms()
            return state_of(
                current.tournament, view, player, from_round, now, self.director.reachable_since(code)
            )

    async def participation(self, code: str, player: str) -> Participation:
        current = await self._current(code)
        async with current.lock:
            return participation_of(current.tournament, await self._view(current), player)

    async def outline(self, code: str) -> Outline:
        tournament = (await self._current(code)).tournament
        entered = [member for entrant in tournament.entrants.values() for member in entrant.members]
        players = tuple(member.player for member in entered if not member.level)
        return Outline(code, tournament.version, tournament.settings.game, tournament.plan.organiser, players)

    async def changed_from(self, code: str, version: int, within_ms: int) -> None:
        """Returns when there is another version, or that time has passed, or the database fails."""
        with suppress(StorageError), anyio.move_on_after(within_ms / 1000 + self._services.limits.answer_s):
            await (await self._logs.current(code)).changed_from(version, within_ms)

    async def list_for(self, player: str, before: int) -> TournamentList:
        rows = await self._store.page(player, before, limits.PAGE_SIZE + 1)
        page = rows[: limits.PAGE_SIZE]
        return TournamentList([each for _, each in page], str(page[-1][0]) if len(rows) > len(page) else None)

    async def _current(self, code: str) -> Log:
        current = await self._logs.current(code)
        if current.tournament.started and not current.tournament.is_over:
            self.director.take_up(code)
        return current

    async def _view(self, current: Log) -> View:
        """It is worked out once, however many ask."""
        tournament, now = current.tournament, self._services.clock.steady_ms()
        view, read_at = self._views.get(current, (None, 0))
        if view and view.version == tournament.version and now - read_at < _NAMES_LAST_MS:
            return view
        people = await current.people()
        if not view or (view.version, view.people) != (tournament.version, people):
            view = await paced(view_of(tournament, people), self._services.pacer)
        self._views[current] = view, now
        return view


def _request(player: Player, asked: NewTournament | TournamentCommand) -> tuple[bytes, bytes] | None:
    if asked.id is None:
        return None
    key = fingerprint({"player": player.player, "id": asked.id})
    content = fingerprint(msgspec.to_builtins(asked))
    return sha256(key).digest()[:16], sha256(content).digest()[:16]
