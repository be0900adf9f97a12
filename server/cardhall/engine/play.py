"""The one driver of a game's rules. Rooms, replays, `Game` and the arena all play through it."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, cast

from cardhall.cards import Shuffler
from cardhall.engine.entries import Dealt, Entropy, Expired, Played, Step
from cardhall.engine.plain_data import parse_move
from cardhall.engine.rules import AnyRules
from cardhall.engine.values import Context, Event, Move, Options
from cardhall.protocol.errors import NotYourTurn, Refusal
from cardhall.protocol.states import Outcome

_STEPS_BETWEEN_COPIES = 256


class _Position(NamedTuple):
    place: int
    """The length of the script."""
    state: Any
    rng: Shuffler


class Play:
    """A method that raises `Refusal` without having added to `script` has changed nothing."""

    __slots__ = (
        "_kept",
        "_seats",
        "_seed",
        "copy_due_at",
        "deadline",
        "dealt",
        "options",
        "outcome",
        "rng",
        "rules",
        "script",
        "state",
        "to_act",
    )

    def __init__(self, rules: AnyRules, options: Options, seed: str) -> None:
        self.rules = rules
        self.options = options
        self.rng = Shuffler(seed)
        self.state: Any = None
        self.script: list[Step] = []
        """All that has shaped the position, from which an earlier one can be built again."""
        self.to_act: Sequence[int] = ()
        self.deadline: int | None = None
        self.outcome: Outcome | None = None
        self._seed = seed
        self._seats = 0
        self._kept: list[_Position] = []
        self.copy_due_at = _STEPS_BETWEEN_COPIES
        """The length of the script at which to `keep_position` next."""
        self.dealt = False

    def add_entropy(self, text: str) -> None:
        self.script.append(Entropy(text))
        self.rng.add_entropy(text)

    def prepare(self, seats: int, opening: Sequence[Step]) -> Iterator[None]:
        """Plays the whole of a game so far, with its own deal, a step at a time. `deal` then shows it."""
        self._seats = seats
        for step in opening[len(self.script) :]:
            self._perform(step)
            yield

    def deal(self, seats: int, opening: Sequence[Step] | None) -> None:
        for _ in self.prepare(seats, opening or [*self.script, Dealt()]):
            pass
        self.dealt = True

    def keep_position(self, oldest_wanted: int | None) -> None:
        """Before a move that may be taken back. A copy now and then bounds what `undo_from` plays again."""
        self._keep()
        while self._kept[1:] and (oldest_wanted is None or self._kept[1].place <= oldest_wanted):
            del self._kept[0]

    def move(self, seat: int, move: Move, t: int, seq: int) -> Event:
        if seat not in self.to_act:
            raise NotYourTurn("It is not your turn.")
        shuffles = len(self.rng.history)
        try:
            event = self.rules.apply(self.state, seat, move, Context(t, self.rng))
        except Refusal:
            del self.rng.history[shuffles:]
            raise
        self.script.append(Played(seat, move, t, seq))
        self._settle()
        return cast(Event, event)

    def expire(self, t: int) -> Event:
        due = self.deadline
        self.script.append(Expired(t))
        event = self.rules.expire(self.state, Context(t, self.rng))
        self._settle()
        if self.deadline == due:
            raise RuntimeError(f"`expire` of {self.rules.id} left its deadline in place.")
        return cast(Event, event)

    def undo_from(self, place: int) -> list[Played]:
        """Takes out the moves from that place in the script on. Entropy that came meanwhile stays."""
        self._kept = [position for position in self._kept if position.place <= place]
        start = self._kept[-1] if self._kept else _Position(0, None, Shuffler(self._seed))
        again, later = self.script[start.place : place], self.script[place:]
        del self.script[start.place :]
        self.copy_due_at = start.place + _STEPS_BETWEEN_COPIES
        self.state, self.rng = deepcopy((start.state, start.rng))
        if self._kept:
            self._settle()
        for step in (*again, *(step for step in later if not isinstance(step, Played))):
            self._perform(step)
            if isinstance(step, Dealt):  # A large pack takes far longer to shuffle than a position to copy.
                self._keep()
        return [step for step in later if isinstance(step, Played)]

    def set_state(self, state: Any) -> None:
        self.state = state
        self._settle()

    def _keep(self) -> None:
        self._kept.append(_Position(len(self.script), *deepcopy((self.state, self.rng))))
        self.copy_due_at = len(self.script) + _STEPS_BETWEEN_COPIES

    def _settle(self) -> None:
        rules, state = self.rules, self.state
        self.outcome = rules.outcome(state)
        self.to_act = () if self.outcome else tuple(rules.to_act(state))
        self.deadline = None if self.outcome else rules.deadline(state)

    def _perform(self, step: Step) -> None:
        match step:
            case Entropy():
                self.add_entropy(step.text)
            case Dealt():
                self.script.append(step)
                self.set_state(self.rules.setup(self._seats, self.options, self.rng))
            case Played():
                move = step.move if isinstance(step.move, Move) else parse_move(self.rules, step.move)
                self.move(step.seat, move, step.t, step.seq)
            case Expired():
                self.expire(step.t)
