"""What the server has to do at a table by itself, and when. A timer only ever puts a note in the queue."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from cardhall.bots.levels import searches
from cardhall.clock import Timer
from cardhall.engine.rules import BOT_DELAY_MS
from cardhall.engine.table import Table
from cardhall.protocol.errors import GameError
from cardhall.protocol.limits import READY_CHECK_MS, TOURNAMENT_MOVES
from cardhall.protocol.status import IN_PROGRESS
from cardhall.rooms.game_time import GameTime
from cardhall.rooms.services import Services

_SHORTEST_RETRY_MS = 50
_PAUSE_BEFORE_SEARCH_MS = 400
_PAUSE_AMONG_BUILT_IN_BOTS_MS = 250
_WAIT_FOR_A_TAKE_BACK_MS = 20_000


class Duty(NamedTuple):
    kind: Literal["deadline", "bot", "ready check", "adjudication"]
    mark: int
    """A deadline's game time, or the `seq` of a check, of a bot's previous move or of an open take-back."""
    seat: int = 0


@dataclass(eq=False)
class Alarm:
    """Names the duty that it was set for, and is dropped if that has passed."""

    duty: Duty
    timer: Timer | None = None
    searched: bool = False
    move: dict[str, Any] | None = None
    """What the search found."""
    failures: int = 0


def _duties_of(table: Table) -> list[Duty]:
    duties = []
    if bots := table.seating.bots:
        request = table.take_backs.request
        for seat in table.to_act:
            if seat in bots:
                duties.append(Duty("bot", request.seq if request else table.moved_at.get(seat, 0), seat))
    if (deadline := table.deadline) is not None:
        duties.append(Duty("deadline", deadline))
    if timeout := table.timeout:
        duties.append(Duty("deadline", timeout[0]))
    if table.search and table.search.check:
        duties.append(Duty("ready check", table.search.check.seq))
    return duties


class Timers:
    __slots__ = ("_pending", "_post", "_services", "_time")

    def __init__(self, services: Services, time: GameTime, post: Callable[[Alarm], None]) -> None:
        self._services = services
        self._time = time
        self._post = post
        self._pending: dict[Duty, Alarm] = {}

    def duties(self) -> Iterable[Duty]:
        return self._pending

    def follow(self, table: Table) -> None:
        """Sets a timer for each of the table's duties that has none, and cancels all others."""
        if not (table.needs_server or table.search or self._pending or table.fixture):
            return
        duties = _duties_of(table)
        if table.fixture and table.status == IN_PROGRESS and self._is_too_long(table):
            duties = [Duty("adjudication", 0)]
        for passed in self._pending.keys() - duties:
            self.drop(self._pending[passed])
        for duty in duties:
            if duty not in self._pending:
                alarm = self._pending[duty] = Alarm(duty)
                self._set(alarm, self._delay_ms(duty, table))

    def is_current(self, alarm: Alarm) -> bool:
        return self._pending.get(alarm.duty) is alarm

    def again(self, alarm: Alarm, table: Table) -> None:
        """Tries later, and ever less often if it keeps failing."""
        alarm.searched, alarm.move = False, None
        self._set(alarm, max(self._delay_ms(alarm.duty, table), _SHORTEST_RETRY_MS * 2**alarm.failures))

    def drop(self, alarm: Alarm) -> None:
        """If its duty remains, it is taken up again at the room's next entry."""
        if self._pending.pop(alarm.duty, None) and alarm.timer:
            alarm.timer.cancel()

    def drop_all(self) -> None:
        for alarm in list(self._pending.values()):
            self.drop(alarm)

    def _is_too_long(self, table: Table) -> bool:
        """Players who go round in circles must not hold up a tournament for ever."""
        return len(table.play.script) > TOURNAMENT_MOVES or table.seq >= self._services.limits.entries_a_room

    def _set(self, alarm: Alarm, delay_ms: float) -> None:
        alarm.timer = self._services.clock.call_later(max(0, delay_ms), partial(self._post, alarm))

    def _delay_ms(self, duty: Duty, table: Table) -> float:
        now = self._time.now(table)
        if duty.kind == "deadline":
            return duty.mark - now + (self._time.still_ms(table) if table.fixture else 0)
        if duty.kind == "adjudication":
            return 0
        if duty.kind == "ready check":
            return READY_CHECK_MS
        if table.take_backs.request:  # Its move would cancel the request.
            return _WAIT_FOR_A_TAKE_BACK_MS
        delay = BOT_DELAY_MS
        with suppress(GameError), table.guard():  # A game is not lost for want of its bots' pace.
            delay = round(table.rules.bot_delay_ms(table.play.state, duty.seat, now))
        if searches(table.rules, table.seating.bots[duty.seat]) and not table.rules.realtime:
            delay = min(delay, _PAUSE_BEFORE_SEARCH_MS)
        if table.fixture and not (table.rules.realtime or table.seating.people):
            # The tournament's pace says how fast. Built-in bots alone would keep the loop busy without one.
            delay = 0 if table.seating.seat_of else _PAUSE_AMONG_BUILT_IN_BOTS_MS
        return max(delay * self._services.bot_pace, self._time.still_ms(table) if table.fixture else 0)
