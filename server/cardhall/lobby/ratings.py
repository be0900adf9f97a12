"""Ratings by game.

The entry that ends a rated game stores its standings in the same transaction. Applying them removes them in
the same transaction as the new ratings, so a game counts once wherever a crash falls.
"""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import fmean

import anyio
import msgspec
from openskill.models import PlackettLuce

from cardhall.engine.standings import Standing
from cardhall.lobby.pairings import NEWCOMERS, Pairings
from cardhall.protocol.replies import RatedPlayer
from cardhall.storage import Conflict, Journal, StorageError
from cardhall.storage.database import Unreadable
from cardhall.storage.ratings import Rating, RatingStore

_RETRY_S = 2

_model = PlackettLuce()

log = logging.getLogger("cardhall")


def rate(standings: Sequence[Standing], before: Mapping[str, Rating]) -> list[Rating]:
    """Everyone's rating after one game. A team ranks as its worst member, who may have resigned."""
    teams: dict[int, list[Standing]] = defaultdict(list)
    for standing in standings:
        teams[standing.team].append(standing)
    players = {standing.player.player: standing.player for standing in standings}
    if len(teams) < 2 or len(players) < 2:
        return []
    old = _starting_points(standings, before)
    keys = [[standing.player.player for standing in team] for team in teams.values()]
    rated = _model.rate(
        [[_model.rating(old[key].mu, old[key].sigma) for key in team] for team in keys],
        ranks=[float(max(standing.rank for standing in team)) for team in teams.values()],
    )
    # One of the server's bots can hold several seats, and gets the mean of their results.
    results = defaultdict(list)
    for team, new in zip(keys, rated, strict=True):
        for key, rating in zip(team, new, strict=True):
            results[key].append(rating)
    return [
        Rating(players[key], fmean(r.mu for r in new), fmean(r.sigma for r in new), old[key].games + 1)
        for key, new in results.items()
    ]


def _starting_points(standings: Sequence[Standing], known: Mapping[str, Rating]) -> dict[str, Rating]:
    players = [standing.player for standing in standings]
    return {who.player: known.get(who.player) or Rating(who, _model.mu, _model.sigma, 0) for who in players}


def _opponents_of(player: str, standings: Sequence[Standing]) -> list[str]:
    teams = {each.team for each in standings if each.player.player == player}
    others = [each for each in standings if each.player.player != player]
    # A bot that has a seat in every team has only partners.
    return sorted({each.player.player for each in [o for o in others if o.team not in teams] or others})


class Ratings:
    def __init__(self, journal: Journal) -> None:
        self._store = RatingStore(journal)
        self._one_at_a_time = anyio.Lock()
        self._wanted = anyio.Event()
        self._unreadable: set[int] = set()

    def nudge(self) -> None:
        self._wanted.set()

    async def run(self) -> None:
        while True:
            self._wanted = anyio.Event()
            try:
                await self.catch_up()
            except StorageError as error:
                log.error("Ratings could not be brought up to date: %s", error)
                await anyio.sleep(_RETRY_S)
            else:
                await self._wanted.wait()

    async def catch_up(self) -> None:
        """Counts every finished game that has not been counted, oldest first."""
        async with self._one_at_a_time:
            passed, more = 0, True
            while more:
                try:
                    more = await self._count_next(passed)
                except Exception as error:
                    if isinstance(error, StorageError) and not isinstance(error, Unreadable):
                        raise
                    passed = await self._store.next_number(passed)
                    if passed not in self._unreadable:
                        self._unreadable.add(passed)
                        log.error(
                            "Row %d of `unrated` is left uncounted until it is mended: %r", passed, error
                        )

    async def _count_next(self, after: int) -> bool:
        if not (waiting := await self._store.next_unrated(after)):
            return False
        room, game, stored = waiting
        standings = msgspec.json.decode(stored, type=list[Standing])
        players = [each.player.player for each in standings]
        known = {rating.who.player: rating for rating in await self._store.of(game, players)}
        before = _starting_points(standings, known)
        pairings = Pairings(await self._store.pairings_among(game, [*players, NEWCOMERS]), before)
        ratings = [
            pairings.limit(rating, _opponents_of(rating.who.player, standings))
            for rating in rate(standings, before)
        ]
        with suppress(Conflict):  # Another server got there first.
            await self._store.count(room, game, ratings, pairings.changed)
        return True

    async def leaderboard(self, game: str, skip: int, limit: int) -> list[RatedPlayer]:
        with suppress(StorageError):  # A full disk leaves it a little behind, but readable.
            await self.catch_up()
        return [
            {
                "player": rating.who.player,
                "name": rating.who.name,
                "bot": rating.who.bot,
                "rank": rank,
                "rating": rating.ordinal,
                "mu": rating.mu,
                "sigma": rating.sigma,
                "games": rating.games,
                "provisional": rating.provisional,
            }
            for rank, rating in enumerate(await self._store.best(game, skip, limit), start=skip + 1)
        ]
