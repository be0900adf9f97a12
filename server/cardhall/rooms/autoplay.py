"""The server's own commands: deadlines, timeouts, and the moves of its bots."""

import logging
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cardhall.bots.levels import quick_move, random_bot, searches
from cardhall.engine import AnyRules, SeatState, plain
from cardhall.engine.table import Table
from cardhall.engine.views import seen_by
from cardhall.protocol import limits
from cardhall.protocol.errors import Refusal, TooLarge, Unavailable
from cardhall.protocol.messages import Level
from cardhall.rooms.audience import Audience
from cardhall.rooms.game_time import GameTime
from cardhall.rooms.ledger import Ledger
from cardhall.rooms.services import Services
from cardhall.rooms.timers import Alarm, Duty, Timers

_MOST_FAILURES = 8
_FORFEIT = {"type": "timeout"}

log = logging.getLogger("cardhall")


class Autoplay:
    def __init__(
        self,
        services: Services,
        ledger: Ledger,
        time: GameTime,
        timers: Timers,
        audience: Audience,
        post: Callable[[Alarm], None],
    ) -> None:
        self._services = services
        self._ledger = ledger
        self._time = time
        self._timers = timers
        self._audience = audience
        self._post = post

    @property
    def bots_play(self) -> bool:
        """They play for someone: for whoever is there, or for the app that made the room."""
        return self._audience.unattended_ms() < limits.UNATTENDED_MS or self._ledger.history.embedded

    def next_due_ms(self, table: Table) -> float:
        now, duties = self._time.now(table), self._timers.duties()
        waits = (duty.mark - now if duty.kind == "deadline" else 0 for duty in duties if self._wanted(duty))
        return min(waits, default=math.inf)

    async def catch_up(self, table: Table) -> Table:
        """Before a player's command: what has fallen due takes effect, even if its timer is still queued."""
        try:
            await self._apply_overdue(table)
        except Unavailable:
            raise
        except Refusal:
            pass  # A game that cannot time out must not stop its players from moving or giving up.
        return await self._ledger.table()

    async def act(self, table: Table, alarm: Alarm) -> None:
        timers = self._timers
        if not timers.is_current(alarm):
            return
        if not self._wanted(alarm.duty):
            timers.drop(alarm)
            return
        try:
            if alarm.duty.kind == "adjudication":
                await self.commit(table, {"type": "adjudicate"})
            await self._apply_overdue(table)
            if alarm.duty.kind == "ready check":
                await self._end_ready_check(table)
            if alarm.duty.kind == "bot" and timers.is_current(alarm) and await self._play(table, alarm):
                return
        except Refusal as refusal:
            alarm.failures = min(alarm.failures + 1, _MOST_FAILURES)
            if alarm.failures == _MOST_FAILURES and not isinstance(refusal, Unavailable):
                log.error("Room %s gives up on its %s: %s", table.creation.room, alarm.duty, refusal)
                timers.drop(alarm)
        table = await self._ledger.table()
        if timers.is_current(alarm):
            timers.again(alarm, table)

    def _wanted(self, duty: Duty) -> bool:
        return duty.kind != "bot" or self.bots_play

    async def _end_ready_check(self, table: Table) -> None:
        assert table.search
        roll = table.search.call_roll(table.seating, self._audience.contact_with)
        entry = self._ledger.next_entry(table, None, None, {"type": "end_ready_check"})
        entry.dropped = sorted(roll.dropped + roll.awaited)
        await self._ledger.commit(entry)

    async def _apply_overdue(self, table: Table) -> None:
        now = self._time.now(table)
        while True:
            if table.deadline is not None and table.deadline <= now:
                await self._play_on(table, {"type": "expire"})
            elif (timeout := table.timeout) and timeout[0] <= now:
                await self._play_on(table, _timeout_of(table, timeout[1]), timeout[1])
            else:
                return

    async def _play_on(self, table: Table, command: dict[str, Any], seat: int | None = None) -> None:
        if table.seq >= self._services.limits.entries_a_room:
            raise TooLarge("The room is full of entries.")
        await self.commit(table, command, seat)

    async def commit(self, table: Table, command: dict[str, Any], seat: int | None = None) -> None:
        entry = self._ledger.next_entry(table, None, None, command)
        entry.seat, entry.all_lose = seat, command == _FORFEIT and table.has_one_side
        if (
            command["type"] == "abandon" and table.creation.refereed
        ):  # Or walking away would save a lost game.
            entry.losers = [seat for seat in table.to_act if seat not in table.seating.bots]
        await self._ledger.commit(entry)

    async def _play(self, table: Table, alarm: Alarm) -> bool:
        """Returns whether the bot has moved or is now thinking."""
        if table.fixture and self._time.still_ms(table):
            return False
        seat, move, chance = alarm.duty.seat, alarm.move, self._services.chance
        if move is None:
            with table.guard():
                seen, level = seen_by(table, seat, self._time.now(table)), table.seating.bots[seat]
            if alarm.failures:
                move = random_bot(seen, chance)
            elif searches(table.rules, level) and not alarm.searched:
                self._services.tasks.start_soon(self._search, table.rules, level, alarm, seen)
                return True
            else:
                move = quick_move(table.rules, level, seen, chance)
        if move is not None:
            await self._play_on(table, {"type": "move", "move": move}, seat)
        return move is not None

    async def _search(self, rules: AnyRules, level: Level, alarm: Alarm, seen: SeatState) -> None:
        """Runs beside the room, and touches nothing of it but its queue."""
        with suppress(Refusal):  # With no move found, a quick one is made.
            alarm.move = await self._services.pool.move(
                rules, level, seen, self._services.chance.getrandbits(64)
            )
        alarm.searched = True
        self._post(alarm)


def _timeout_of(table: Table, seat: int) -> dict[str, Any]:
    assert table.clocks
    with table.guard():
        same_turn = table.clocks.has_just_missed(seat) and table.rules.mid_turn(table.play.state, seat)
        if not same_turn and table.clocks.forfeits(seat, table.rated or table.creation.refereed):
            return dict(_FORFEIT)
        move = dict(plain(table.rules.default_move(table.play.state, seat)))  # Never None, which forfeits.
    return {"type": "timeout", "move": move} | ({"same_turn": True} if same_turn else {})
