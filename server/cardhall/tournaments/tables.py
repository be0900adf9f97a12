"""Bringing the rooms of the round in play into line with the log, and reading what they have come to."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import anyio
import msgspec
from msgspec import Struct

from cardhall.engine.entries import Creation, FixtureTerms
from cardhall.protocol.errors import Refusal, Unavailable, WrongStatus
from cardhall.protocol.messages import Player
from cardhall.protocol.states import InTournament, Outcome
from cardhall.protocol.status import IN_PROGRESS, NOT_STARTED, Status
from cardhall.rooms.listing import first_write
from cardhall.rooms.services import Services
from cardhall.storage import Conflict, StorageError
from cardhall.storage.rooms import RoomStore
from cardhall.tournaments.entries import Deal, Progressed
from cardhall.tournaments.log import Log
from cardhall.tournaments.scoring import result_of, unplayed
from cardhall.tournaments.tournament import Game, Round, Tournament

Order = Callable[[str, dict[str, Any]], Awaitable[None]]
"""Gives a room a command of the server's, wherever the room is."""

log = logging.getLogger("cardhall")


class Listing(Struct):
    """A room's summary, which is stored with the entry that changes it."""

    status: Status
    outcome: Outcome | None
    seats: list[Any]
    tournament: InTournament | None = None


def tournament_in(summary: bytes) -> str | None:
    with suppress(msgspec.DecodeError):  # A damaged room must still be able to expire.
        if part := msgspec.json.decode(summary, type=Listing).tournament:
            return part.tournament
    return None


def arrive_by(tournament: Tournament, game: Game, reachable_since: int) -> int:
    return max(game.made_at, reachable_since) + round(1000 * tournament.settings.arrive_s)


class Tables:
    """One look at a round. All that it does can be done again, and by several servers at once."""

    def __init__(self, services: Services, order: Order, current: Log, round_: Round) -> None:
        self.news = Progressed(round_.number)
        self.acted = False
        self.failed = False
        """A room could not be reached. The others do not wait for it."""
        self._services = services
        self._give = order
        self._current = current
        self._tournament = current.tournament
        self._round = round_
        self._spare_seed = services.new_seed()

    async def attend(self, reachable_since: int) -> None:
        deals = [(game, game.deal) for game in self._round.games if game.deal and not game.result]
        listings = await self._listings([deal.room for _, deal in deals])
        players = await self._current.players() if len(listings) < len(deals) else {}
        async with anyio.create_task_group() as tasks:
            for game, deal in deals:
                if not (listing := listings.get(deal.room)):
                    tasks.start_soon(self._make, game, deal, players)
                elif self._note(game, listing) and (order := self._order_for(game, listing, reachable_since)):
                    tasks.start_soon(self._order, deal.room, order, game)

    async def unseal(self) -> None:
        rooms = [game.deal.room for game in self._round.games if game.deal] + self._round.replaced
        listings = await self._listings(rooms)
        async with anyio.create_task_group() as tasks:
            for room, listing in listings.items():
                if self._is_ours(listing) and listing.tournament and listing.tournament.sealed:
                    tasks.start_soon(self._order, room, {"type": "unseal"}, None)

    async def _listings(self, rooms: list[str]) -> dict[str, Listing]:
        stored = await RoomStore(self._services.journal).summaries(rooms)
        return {room: msgspec.json.decode(summary, type=Listing) for room, summary in stored}

    def _is_ours(self, listing: Listing, game: Game | None = None) -> bool:
        part = listing.tournament
        if not part or (part.tournament, part.round) != (self._tournament.code, self._round.number):
            return False
        return game is None or part.table == game.number

    def _note(self, game: Game, listing: Listing) -> bool:
        """Returns whether the game is still to be finished in that room."""
        outcome, part = listing.outcome, listing.tournament
        # Another room had taken the code, or a restore has reopened a game whose hands may have been seen.
        if not (part and self._is_ours(listing, game)) or (outcome and outcome.reason == "restored"):
            seed = self._spare_seed if self._tournament.settings.duplicate else self._services.new_seed()
            self.news.redealt[game.number] = Deal(self._services.new_code(), seed)
            return False
        if outcome:
            self.news.results[game.number] = result_of(outcome, self._teams(game), part.forfeits, part.dealt)
        elif listing.status == IN_PROGRESS and game.status != "playing":
            self.news.began.append(game.number)
        elif game.status == "seating":
            self.news.made.append(game.number)
        return not outcome

    def _order_for(self, game: Game, listing: Listing, reachable_since: int) -> dict[str, Any] | None:
        tournament, part = self._tournament, listing.tournament
        assert part
        if tournament.cancelled:
            return {"type": "call_off"}
        for seat, entrant in enumerate(game.entrants):
            if entrant in game.withdrawn and not part.forfeits[seat]:
                return {"type": "withdraw", "seat": seat}
        if part.pace_s != tournament.settings.pace_s:
            return {"type": "set_pace", "pace_s": tournament.settings.pace_s}
        if listing.status != NOT_STARTED:
            return {"type": "adjudicate"} if self._round.cut_short else None
        late = game.status == "waiting" and (
            self._services.clock.wall_ms() >= arrive_by(tournament, game, reachable_since)
        )
        return {"type": "call_time"} if late or self._round.cut_short or all(listing.seats) else None

    async def _order(self, room: str, command: dict[str, Any], game: Game | None) -> None:
        try:
            with anyio.fail_after(self._services.limits.answer_s), suppress(WrongStatus):
                await self._give(room, command)
                self.acted = True
        except (Unavailable, StorageError, TimeoutError):
            self.failed = True
        except Refusal as refusal:
            self._give_up(room, game, refusal)

    async def _make(self, game: Game, deal: Deal, players: dict[str, Player]) -> None:
        services = self._services
        await services.pacer.turn()
        try:
            write = first_write(services, self._creation(game, deal, players), embedded=True)
            with anyio.fail_after(services.limits.answer_s), suppress(Conflict):
                await services.journal.append(write)
                log.info("Room %s was made.", deal.room, extra={"room": deal.room})
            self.acted = True
        except (StorageError, TimeoutError):
            self.failed = True
        except Refusal as refusal:
            self._give_up(deal.room, game, refusal)

    def _give_up(self, room: str, game: Game | None, refusal: Refusal) -> None:
        """The room is damaged or its rules fail, and the round must not wait for it for ever."""
        log.error("Tournament %s goes on without room %s: %s", self._tournament.code, room, refusal)
        if game:
            self.news.results[game.number] = unplayed(
                self._teams(game), [None] * len(game.entrants), "damaged"
            )

    def _teams(self, game: Game) -> list[int]:
        return self._tournament.plan.shape.teams_at(len(game.entrants))

    def _creation(self, game: Game, deal: Deal, players: dict[str, Player]) -> Creation:
        tournament, settings = self._tournament, self._tournament.settings
        members = tournament.members_at(game, self._round.number)
        return Creation(
            room=deal.room,
            game=settings.game,
            rules_version=tournament.plan.rules_version,
            seats=len(members),
            options=settings.options,
            seed=deal.seed,
            seed_chosen=settings.duplicate,  # So that no player's entropy changes it.
            host=players[tournament.plan.organiser],
            hosted=False,
            refereed=True,
            kept=[None if member.level else players[member.player] for member in members],
            bots=[member.level for member in members],
            clock=settings.clock,
            fixture=FixtureTerms(
                tournament=tournament.code,
                round=self._round.number,
                table=game.number,
                entrants=game.entrants,
                bot_names=[players[member.player].name if member.level else None for member in members],
                pace_s=settings.pace_s,
                duplicate=settings.duplicate,
                open_tables=settings.open_tables,
            ),
        )
