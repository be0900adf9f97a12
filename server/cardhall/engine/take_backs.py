"""Which moves can still be taken back, and who has yet to agree."""

from msgspec import Struct
from msgspec.structs import replace

from cardhall.engine.script import Played, Step
from cardhall.protocol import limits
from cardhall.protocol.errors import Refusal


class Plea(Struct, frozen=True):
    seat: int
    waiting: list[int]
    seq: int
    """Of the request."""


class TakeBacks:
    __slots__ = ("_left", "_movers", "_places", "plea")

    def __init__(self, allowed: bool) -> None:
        self.plea: Plea | None = None
        self._left = limits.TAKE_BACKS if allowed else 0
        self._movers: list[int] = []
        """Since anything was last revealed: the seat of each move by a player."""
        self._places: list[int] = []
        """Where each of those moves is in the script."""

    @property
    def seats(self) -> list[int]:
        """Those who may ask."""
        return sorted({*self._movers}) if self._movers and not self.plea else []

    def note_move(self, seat: int, place: int, chosen: bool, revealed: bool) -> None:
        self.plea = None
        if revealed or not self._left:
            self.forget()
        elif chosen:
            self._movers.append(seat)
            self._places.append(place)
            if len(self._movers) > limits.TAKE_BACK_DEPTH:
                del self._movers[0], self._places[0]

    def forget(self) -> None:
        self.plea = None
        self._movers, self._places = [], []

    def ask(self, seat: int, people: list[int], seq: int) -> None:
        if self.plea:
            raise Refusal("cannot_take_back", "A take-back has already been asked for.")
        if seat not in self.seats:
            why = "You have made no move since a card was last revealed."
            raise Refusal("cannot_take_back", why if self._left else "This room allows no more take-backs.")
        self.plea = Plea(seat, [other for other in people if other != seat], seq)

    def ask_too(self, seat: int) -> None:
        """For a person who has taken over from a bot."""
        if self.plea and seat != self.plea.seat:
            self.plea = replace(self.plea, waiting=sorted({*self.plea.waiting, seat}))

    def answer(self, seat: int, agree: bool) -> None:
        plea = self.plea
        if plea is None:
            raise Refusal("cannot_take_back", "No one is asking for a take-back.")
        waiting = [other for other in plea.waiting if other != seat]
        self.plea = replace(plea, waiting=waiting) if agree else None

    def cut(self, script: list[Step]) -> list[Played]:
        """Grants the plea: takes the asker's last move, and all moves since, out of the script."""
        assert self.plea
        last = max(n for n, seat in enumerate(self._movers) if seat == self.plea.seat)
        start = self._places[last]
        undone = [step for step in script[start:] if isinstance(step, Played)]
        script[start:] = [step for step in script[start:] if not isinstance(step, Played)]
        del self._movers[last:], self._places[last:]
        self.plea = None
        self._left -= 1
        if not self._left:
            self.forget()
        return undone
