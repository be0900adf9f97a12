"""One game on a room's own `Table`, with every check made after every entry."""

import pickle
import sysconfig
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import Any, NamedTuple

from cardhall.cards import Shuffler
from cardhall.check.card_audit import CardAudit
from cardhall.check.declarations import check_declared
from cardhall.check.faults import GameFault
from cardhall.check.hooks import try_descriptions, try_position
from cardhall.check.layouts import cards_drawn, checked_layout
from cardhall.engine import AnyRules, Context, Event, Refusal, plain, records
from cardhall.engine.commands.moves import is_of_the_game
from cardhall.engine.entries import Creation, Entry
from cardhall.engine.fold import apply, new_table
from cardhall.engine.plain_data import parse_move
from cardhall.engine.table import Table
from cardhall.engine.views import seen_by
from cardhall.protocol.encodings import MSGPACK
from cardhall.protocol.messages import Player

_LONGEST_COOLDOWN_MS = 3_600_000
_HOOKS_EVERY = 11
"""Moves, after as many at the start. It is prime, so that the tries fall on all parts of a round."""
_THINKS_AFTER = (0, 5, 22, 55)
_OUR_FOLDERS = [
    Path(__file__).parents[1] / name for name in ("cards", "engine", "check", "layout", "protocol")
]
_CHECK_WHAT_IS_RETURNED = (
    "That is outside the rules, so check what they return: "
    '`apply` gives a dict with a "type", `to_act` a list of seats, and `outcome` an `Outcome` or None.'
)


class Step(NamedTuple):
    """A seat's move in plain data, or with no seat, the coming of a deadline."""

    t: int
    seat: int | None = None
    move: Any = None


@dataclass(frozen=True)
class Deal:
    """All that settles a trial, but for its steps."""

    rules: AnyRules
    seats: int
    options: dict[str, Any]
    seed: str
    shows: Collection[str]
    max_moves: int
    thinks: bool = False
    """Whether the hooks that may search are tried too, now and then."""

    def opening(self) -> tuple[Table, list[Entry]]:
        """An empty table, and the entries that create it, seat everyone and start the game."""
        rules, players = self.rules, [Player(f"p_{seat}", f"Seat {seat}") for seat in range(self.seats)]
        creation = Creation(
            "check", rules.id, rules.rules_version, self.seats, self.options, self.seed, True, players[0]
        )
        entries = [creation.as_entry(0)]
        for seq, player in enumerate(players, start=1):
            entries.append(Entry(seq, 0, 0, player.player, str(seq), {"type": "join"}, name=player.name))
        entries.append(Entry(len(entries), 0, 0, players[0].player, "start", {"type": "start"}))
        return new_table(rules, creation), entries


class Trial:
    """Its methods raise `GameFault`, and then `steps` ends with the one to blame."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.table, self.entries = deal.opening()
        self.steps: list[Step] = []
        self.legal: dict[int, list[Any]] = {}
        """In plain data, for each seat that may act."""
        self.cards: list[str] = []
        self._audit = CardAudit(deal.seats, [*deal.shows, *deal.rules.shows])
        self._pickled = b""
        self._shuffles = 0
        self._outputs: list[dict[str, Any]] = []

    def start(self) -> None:
        with _blaming_the_rules():
            self._inspect([apply(self.table, entry).event for entry in self.entries[1:]][-1])

    def take(self, step: Step) -> None:
        """Applies a step. One that is rightly refused leaves no trace."""
        seq = len(self.entries)
        if step.seat is None:
            entry = Entry(seq, step.t, step.t, None, None, {"type": "expire"})
        else:
            entry = Entry(
                seq, step.t, step.t, f"p_{step.seat}", str(seq), {"type": "move", "move": step.move}
            )
        self.entries.append(entry)
        self.steps.append(step)
        with _blaming_the_rules():
            try:
                event = apply(self.table, entry).event
            except Refusal as refusal:
                self._inspect_refusal(step, refusal)
                del self.entries[-1], self.steps[-1]
            else:
                self._inspect(event)

    def would_accept(self, step: Step) -> bool:
        """Tries a move on a copy of the state."""
        rules, state, rng = self.deal.rules, pickle.loads(self._pickled), deepcopy(self.table.play.rng)
        assert step.seat is not None
        try:
            rules.apply(state, step.seat, parse_move(rules, step.move), Context(step.t, rng))
        except Exception:
            return False
        return True

    def bots_move(self, seat: int, rng: Random) -> Any:
        """What the game's `medium` bot would play, if it has one."""
        with _blaming_the_rules():
            bot = self.deal.rules.bots.get("medium")
            return bot and plain(bot(seen_by(self.table, seat), rng))

    def replay(self) -> None:
        """Plays the entries again as a server might: from unpickled states, beside another room."""
        table, opening = self.deal.opening()
        neighbour = _another_room(self.deal)
        for entry in opening[1:-1]:
            apply(table, entry)
        for entry, first in zip(self.entries[len(opening) - 1 :], self._outputs, strict=True):
            try:
                event = apply(table, entry).event
                next(neighbour, None)
                again = _output(table, event)
                table.play.set_state(pickle.loads(pickle.dumps(table.play.state)))
                differences = [f"{part} differs" for part in first if first[part] != again.get(part)]
            except Exception as error:
                differences = [f"it raises {error!r}"]
            if differences:
                del self.entries[entry.seq + 1 :], self.steps[entry.seq + 1 - len(opening) :]
                raise GameFault(
                    "replay_differs",
                    f"When entry {entry.seq} is replayed, {differences[0]}. "
                    "Take all chance from `rng`, and keep nothing outside the state.",
                )

    def record(self) -> dict[str, Any]:
        made, last = records.make_record(self.table, []), self.entries[-1].seq
        made.entries = self.entries
        if last < self.table.seq:  # A replay cut it short.
            made.shuffled_at = [seq for seq in self.table.shuffled_at if seq <= last]
            made.shuffles, made.outcome = made.shuffles[: len(made.shuffled_at)], None
        record: dict[str, Any] = plain(made)
        return record

    def _inspect(self, event: Event) -> None:
        table, before = self.table, self._pickled
        try:
            self._pickled = pickle.dumps(table.play.state)
        except Exception as error:
            raise GameFault("cannot_be_pickled", f"The state cannot be pickled: {error}") from error
        output = _output(table, event)
        self._outputs.append(output)
        self.legal = {seat: output[_legal_of(seat)] for seat in table.to_act}
        if (piles := table.rules.piles(table.play.state)) is not None:
            self.cards = self.cards or [str(card) for pile in piles for card in pile.cards]
            shuffled = chain.from_iterable(table.play.rng.history[self._shuffles :])
            self._audit.follow(piles, shuffled, output["the event"])
            if self.steps and len(table.play.rng.history) > self._shuffles:
                self._note_old_news(before, output)
            self._shuffles = len(table.play.rng.history)
        if table.rules.has_layout:
            self._check_table(output)
        if not table.outcome:  # After it the record tells everyone everything, so nothing is left to leak.
            self._check_secrets(output)
        self._check_types(output)
        if table.outcome:
            if not len(table.outcome.scores) == len(table.outcome.ranks) == self.deal.seats:
                raise GameFault("bad_outcome", f"{table.outcome} needs a score and a rank for each seat.")
            return
        self._check_progress()
        made = len(self.steps)
        if not made:
            try_descriptions(table)
        if made < _HOOKS_EVERY or made % _HOOKS_EVERY == 0:
            thinks = self.deal.thinks and made in _THINKS_AFTER
            try_position(table, lambda seat, move: self.would_accept(Step(table.t, seat, move)), thinks)

    def _note_old_news(self, before: bytes, output: dict[str, Any]) -> None:
        """Makes the last step again with another shuffle, to see which cards it names regardless."""
        rules, step, state = self.deal.rules, self.steps[-1], pickle.loads(before)
        context = Context(step.t, Shuffler(f"{self.deal.seed} again"))
        if step.seat is None:
            event = rules.expire(state, context)
        else:
            event = rules.apply(state, step.seat, parse_move(rules, step.move), context)
        parts: list[tuple[int | None, str, Any]] = [
            (None, "the event", event),
            (None, "the view", rules.view(state)),
        ]
        parts += [(seat, _private_of(seat), rules.private(state, seat)) for seat in range(self.deal.seats)]
        for viewer, part, otherwise in parts:
            where = part if viewer is not None else part.capitalize()
            self._audit.note_old_news(viewer, where, output[part], plain(otherwise), step.move)

    def _check_types(self, output: dict[str, Any]) -> None:
        rules = self.deal.rules
        if self.steps:
            check_declared(rules, "events", output["the event"])
        check_declared(rules, "view", output["the view"])
        for seat in range(self.deal.seats):
            check_declared(rules, "private", output[_private_of(seat)])

    def _check_table(self, output: dict[str, Any]) -> None:
        table, viewers = self.table, [None, *range(self.deal.seats)]
        for seat in dict.fromkeys([*table.to_act[:1], viewers[len(self.steps) % len(viewers)]]):
            drawn = checked_layout(table, seat)
            if not table.outcome:
                sent = [output["the view"], seat is not None and output[_private_of(seat)]]
                whose = "a spectator" if seat is None else f"seat {seat}"
                self._audit.check_shown(seat, f"The layout of {whose}", cards_drawn(drawn), own_words=sent)
        if is_of_the_game(event := output["the event"]):
            line = table.rules.log_line(event)
            if not isinstance(line, str | None):
                raise GameFault("bad_hook", f"`log_line` gives {line!r}, not text.")

    def _check_secrets(self, output: dict[str, Any]) -> None:
        for part in ("the event", "the view"):
            self._audit.check_shown(None, part.capitalize(), output[part])
        for seat in range(self.deal.seats):
            for part in (_private_of(seat), _legal_of(seat)):
                if output.get(part):
                    self._audit.check_shown(seat, part, output[part])

    def _check_progress(self) -> None:
        if len(self.steps) >= self.deal.max_moves:
            raise GameFault("never_ends", f"There is no outcome after {len(self.steps)} moves.")
        if self.table.deadline is None and not any(self.legal.values()):
            waiting = f"`to_act` is {list(self.table.to_act)}"
            raise GameFault("never_ends", f"There is no outcome, no deadline and no legal move; {waiting}.")

    def _inspect_refusal(self, step: Step, refusal: Refusal) -> None:
        if step.seat not in self.legal:  # The table refused it without asking the rules.
            return
        told = f"Seat {step.seat}'s {step.move} is refused ({refusal.message})"
        state = self.table.play.state
        if pickle.dumps(state) != self._pickled and pickle.loads(self._pickled) != state:
            raise GameFault("refusal_changed_state", f"{told}, but the state has changed.")
        if step.move in self.legal[step.seat]:
            later = step._replace(t=step.t + _LONGEST_COOLDOWN_MS)
            if not (self.deal.rules.realtime and self.would_accept(later)):
                raise GameFault("listed_move_refused", f"{told}, though `legal` lists it.")
        self._audit.check_shown(step.seat, f"{told}, which", refusal.message, own_words=step.move)


def _private_of(seat: int) -> str:
    return f"`private` of seat {seat}"


def _legal_of(seat: int) -> str:
    return f"`legal` of seat {seat}"


def _output(table: Table, event: Event) -> dict[str, Any]:
    """All that the rules would send to anyone, in plain data, by the name that a fault gives it."""
    rules, state = table.rules, table.play.state
    parts = {
        "the event": event,
        "the view": rules.view(state),
        "`to_act`": table.to_act,
        "the outcome": table.outcome,
        "the latest shuffle": table.play.rng.history[-1:],
        **{_private_of(seat): rules.private(state, seat) for seat in range(table.creation.seats)},
        **{_legal_of(seat): rules.legal(state, seat) for seat in table.to_act},
    }
    with suppress(GameFault):  # One pass is much quicker, and the second only finds the part to blame.
        output: dict[str, Any] = _as_sent("", parts)
        return output
    return {part: _as_sent(part, value) for part, value in parts.items()}


def _as_sent(part: str, value: Any) -> Any:
    try:
        as_json, as_msgpack = plain(value), MSGPACK.decode(MSGPACK.encode(value))
    except Exception as error:
        raise GameFault("cannot_be_sent", f"In {part}: {error}") from error
    if as_json != as_msgpack:
        raise GameFault(
            "cannot_be_sent",
            f"JSON and msgpack disagree on {part}: keys must be text, numbers finite, and nothing bytes.",
        )
    return as_json


def _another_room(deal: Deal) -> Iterator[None]:
    """A different game on the same rules object, a step at a time. Its own faults are not this trial's."""
    with suppress(Exception):
        table, opening = deal.opening()
        table.play.rng.add_entropy("another room")
        for entry in opening[1:]:
            apply(table, entry)
        while not table.outcome:
            yield
            seat = table.to_act[0]
            move = {"type": "move", "move": plain(deal.rules.legal(table.play.state, seat)[-1])}
            apply(table, Entry(table.seq + 1, 0, 0, f"p_{seat}", None, move))


@contextmanager
def _blaming_the_rules() -> Iterator[None]:
    try:
        yield
    except GameFault:
        raise
    except (Exception, SystemExit) as error:
        stack = [*extract_tb(error.__traceback__), *extract_tb((error.__cause__ or error).__traceback__)]
        theirs = [frame for frame in stack if not _is_machinery(frame.filename)]
        place = (theirs or stack)[-1]
        where = f"{place.name} ({Path(place.filename).name}, line {place.lineno})"
        advice = "" if theirs else f" {_CHECK_WHAT_IS_RETURNED}"
        raise GameFault("raises", f"{error!r} was raised in {where}.{advice}") from error


def _is_machinery(filename: str) -> bool:
    """Whether the file is the engine's, the check's or Python's own, and so not the place to look."""
    path = Path(filename)
    in_python = path.is_relative_to(sysconfig.get_path("stdlib")) and "site-packages" not in path.parts
    return in_python or filename.startswith("<frozen") or any(map(path.is_relative_to, _OUR_FOLDERS))
