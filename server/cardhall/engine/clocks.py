"""Players' clocks, as a value: time is handed in."""

import math
from collections.abc import Sequence

import msgspec

from cardhall.protocol.messages import ClockSettings
from cardhall.protocol.states import ClockState

TIMEOUTS_BEFORE_A_BOT = 3
_LEAST_AFTER_A_TAKE_BACK_MS = 2000


class Clocks:
    def __init__(self, settings: ClockSettings, seats: int) -> None:
        self._settings = settings
        self._shown: ClockState = msgspec.to_builtins(settings)
        self._allowance = math.ceil(1000 * (settings.turn_s or settings.total_s or 0))
        self.running: Sequence[int] = ()
        self._mover: int | None = None
        self.reset(seats)

    def reset(self, seats: int) -> None:
        self.left = [self._allowance] * seats
        self._missed = [0] * seats

    def has_just_missed(self, seat: int) -> bool:
        return self._missed[seat] > 0

    def forfeits(self, seat: int, for_a_result: bool) -> bool:
        """Whether running out now loses the game, rather than a move. The entry carries the answer."""
        if for_a_result and self._missed[seat] + 1 >= TIMEOUTS_BEFORE_A_BOT:
            return True  # A bot must not earn anyone a rating, or a refereed win.
        return self._settings.total_s is not None or self._settings.on_timeout == "forfeit"

    def shown(self) -> ClockState:
        return {**self._shown, "left_ms": self.left}

    def first_to_run_out(self, t: int) -> tuple[int, int] | None:
        """The game time at which a clock next runs out, and its seat, given that `left` is as of `t`."""
        return min(((t + self.left[seat], seat) for seat in self.running), default=None)

    def note_move(self, seat: int) -> None:
        self._mover = seat

    def charge(self, elapsed: int) -> None:
        """Takes the time since the last entry, and then gives a seat that has moved its new time."""
        for seat in self.running:
            self.left[seat] = max(0, self.left[seat] - elapsed)
        mover, self._mover = self._mover, None
        if mover is not None and self._settings.turn_s:
            self.left[mover] = self._allowance
        elif mover is not None and mover in self.running:
            self.left[mover] += round(1000 * (self._settings.increment_s or 0))

    def take_increment(self, seat: int) -> None:
        """Of a move that is undone. Agreeing to a take-back must not lose anyone the game on the spot."""
        less = self.left[seat] - round(1000 * (self._settings.increment_s or 0))
        self.left[seat] = max(less, min(self.left[seat], _LEAST_AFTER_A_TAKE_BACK_MS))

    def note_timeout(self, seat: int) -> bool:
        """Returns whether a bot should now sit in."""
        self._missed[seat] += 1
        return self._missed[seat] >= TIMEOUTS_BEFORE_A_BOT

    def note_present(self, seat: int) -> None:
        self._missed[seat] = 0

    def renew_turns(self, seats: Sequence[int]) -> None:
        """Gives these seats a whole turn, from which the time up to this entry is not taken."""
        if self._settings.turn_s:
            self.running = [seat for seat in self.running if seat not in seats]
            for seat in seats:
                self.left[seat] = self._allowance

    def run(self, seats: Sequence[int]) -> None:
        """A turn that has ended without its seat's move leaves a whole turn for the next."""
        if self._settings.turn_s:
            for seat in set(self.running).difference(seats):
                self.left[seat] = self._allowance
        self.running = seats

    def stop(self) -> None:
        self.running = ()
