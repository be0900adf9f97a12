"""A room with no I/O. Live play, a restart and a replay are all this one fold over entries."""

from collections.abc import Sequence
from typing import Any, Self

from cardhall.cards import Shuffler, commitment_to
from cardhall.engine.entries import Creation, Entry, Expire, StoredCommand
from cardhall.engine.parts import Context, Event, Outcome
from cardhall.engine.permissions import check_permission
from cardhall.engine.registry import Registry
from cardhall.engine.rules import AnyRules
from cardhall.engine.seating import Seating
from cardhall.engine.shapes import parse_move, parse_options
from cardhall.engine.status import COMPLETED, IN_PROGRESS, NOT_STARTED, PAUSED, Status
from cardhall.protocol import commands
from cardhall.protocol.commands import Command, MakeMove
from cardhall.protocol.errors import Refusal
from cardhall.protocol.messages import Player
from cardhall.protocol.reading import convert, member_named


class Table:
    def __init__(self, rules: AnyRules, creation: Creation, created_at: int = 0) -> None:
        self.rules = rules
        self.creation = creation
        self.created_at = created_at
        self.options = parse_options(rules, creation.options)
        rules.check_seats(creation.seats)
        rules.check_options(creation.seats, self.options)
        self.commitment = None if creation.seed_chosen else commitment_to(creation.seed)
        self.seating = Seating(creation)
        self.rng = Shuffler(creation.seed)
        self.shuffled_at: list[int] = []
        self.seq = 0
        self.t = 0
        self.status: Status = NOT_STARTED
        self.state: Any = None
        self.started = False
        self.to_act: Sequence[int] = ()
        self.deadline: int | None = None
        self.outcome: Outcome | None = None
        self.completed_at_seq: int | None = None
        self.next_room: str | None = None
        self.moved_at: dict[int, int] = {}
        """By seat, the `seq` of its latest move."""
        self._resigned: set[int] = set()

    @classmethod
    def from_entry(cls, games: Registry, first: Entry) -> Self:
        if first.seq != 0 or first.t != 0 or first.command.get("type") != "create":
            raise Refusal("bad_request", "A room begins with its creation, at `seq` 0 and `t` 0.")
        creation: Creation = convert(first.command, Creation, "a room's creation")
        return cls(games.get(creation.game, creation.rules_version), creation, first.at)

    def apply(self, entry: Entry, command: Command | None = None) -> Event:
        """Applies the next entry and returns its public event, or raises `Refusal` and changes nothing.

        `command` is the entry's own, if the caller has already passed it through `with_typed_move`.
        """
        if entry.seq != self.seq + 1:
            raise Refusal("bad_request", f"Its `seq` is {entry.seq} where {self.seq + 1} is due.")
        if entry.t != self.t and (entry.t < self.t or self.status != IN_PROGRESS):
            raise Refusal("bad_request", f"Game time cannot go from {self.t} to {entry.t} here.")
        if command is None:
            kind = member_named(StoredCommand, entry.command)
            command = self.with_typed_move(convert(entry.command, kind, "a command"))
        check_permission(command, entry.player, self.seating, self.status)
        seat = entry.seat if entry.player is None else self.seating.seat_of.get(entry.player)
        try:
            if isinstance(command, MakeMove):
                event = self._move(entry, command, seat)
            else:
                event = self._run_room(entry, command, seat)
        except Refusal:
            del self.rng.history[len(self.shuffled_at) :]
            raise
        self.seq, self.t = entry.seq, entry.t
        self._settle()
        # The rules' own fields never displace `seq`.
        return {"type": event["type"], "seat": seat, **event, "seq": entry.seq}

    def with_typed_move(self, command: Command) -> Command:
        if isinstance(command, MakeMove):
            command.move = parse_move(self.rules, command.move)
        return command

    def _move(self, entry: Entry, command: MakeMove, seat: int | None) -> Event:
        if seat is None or (entry.player is None and seat not in self.seating.bots):
            raise Refusal("not_seated", "The server moves only for its own bots.")
        if command.seen is not None and command.seen < self.moved_at.get(seat, 0):
            raise Refusal("stale", "Your seat has moved since you looked, perhaps in another tab.")
        if seat not in self.to_act:
            raise Refusal("not_your_turn", "It is not your turn.")
        event = self.rules.apply(self.state, seat, command.move, Context(entry.t, self.rng))
        self.moved_at[seat] = entry.seq
        return event

    def _run_room(self, entry: Entry, command: Command, seat: int | None) -> Event:
        seating = self.seating
        name = seating.host.name if seat is None else seating.sitter(seat).name
        if seat is None and entry.player and (resigned := seating.resigned_seat(entry.player)) is not None:
            seat, name = resigned, seating.absent[resigned].name
        event: Event = {"type": entry.command["type"], "seat": seat, "name": name}
        match command:
            case commands.Join():
                event |= self._join(entry, command)
            case commands.Leave() if seat is not None:
                seating.stand_in(seat, "left", entry.seq) if self.started else seating.vacate(seat)
            case commands.OfferSeat(seat=offered):
                seating.offer(offered)
                event |= {"seat": offered, "name": seating.sitter(offered).name}
            case commands.AddBot(level=level):
                added = seating.add_bot(level, entry.seq)
                event |= {"seat": added, "name": seating.sitter(added).name, "level": level}
            case commands.Kick(seat=kicked) if self.started:
                event |= {"seat": kicked, "name": seating.sitter(kicked).name}
                seating.stand_in(kicked, "kicked", entry.seq)
            case commands.Kick(seat=kicked):
                event |= {"seat": kicked, "name": seating.release(kicked)}
            case commands.Start():
                if obstacle := self._obstacle_to_start():
                    raise Refusal("wrong_status", f"The game cannot start yet. {obstacle}")
                self._start()
                event["seat"] = seating.seat_of.get(seating.host.player)
            case commands.Abort():
                self.outcome = Outcome([], self._scores(), [1] * len(seating.seats), "abort")
            case commands.ClaimHost() if seat is not None:
                seating.host = seating.person(seat)
            case commands.Pause():
                self.status = PAUSED
            case commands.Resume():
                self.status = IN_PROGRESS
            case commands.Resign() if seat is not None:
                self._resign(seat, entry.seq)
            case commands.Chat(text=text):
                event["text"] = text
            case commands.Rematch():
                event["next_room"] = self.next_room = self.next_room or entry.next_room
            case Expire():
                if self.deadline is None or entry.t < self.deadline:
                    raise Refusal("wrong_status", "No deadline has come.")
                event = self.rules.expire(self.state, Context(entry.t, self.rng))
                if self.rules.deadline(self.state) == self.deadline and not self.rules.outcome(self.state):
                    raise RuntimeError("`expire` left its deadline in place.")
        return event

    def _join(self, entry: Entry, command: commands.Join) -> Event:
        if entry.player is None or entry.name is None:
            raise Refusal("bad_request", "A `join` needs its player's name.")
        again = entry.player in self.seating.seat_of
        self.seating.join(Player(entry.player, entry.name, entry.bot), command.seat, self.started)
        if command.entropy is not None and not self.creation.seed_chosen:
            self.rng.add_entropy(command.entropy)
        event: Event = {"again": True} if again else {}
        if not self.started and not again and self._everyone_expected_is_here():
            self._start()
            event["steps"] = [{"type": "start"}]
        seat = self.seating.seat_of[entry.player]
        return {"seat": seat, "name": self.seating.sitter(seat).name, **event}

    def _everyone_expected_is_here(self) -> bool:
        seating = self.seating
        expected = [seat for seat, person in enumerate(seating.kept) if person]
        if self.creation.previous_room:  # A rematch with more seats waits for the newcomers too.
            expected = list(range(len(seating.seats)))
        return (
            bool(expected) and all(seating.seats[seat] for seat in expected) and not self._obstacle_to_start()
        )

    def _obstacle_to_start(self) -> str | None:
        try:
            self.rules.check_seats(self.seating.taken)
            self.rules.check_options(self.seating.taken, self.options)
        except Refusal as refusal:
            return refusal.message
        return None

    def _start(self) -> None:
        self.seating.close_gaps()
        try:
            self.state = self.rules.setup(len(self.seating.seats), self.options, self.rng)
        except Refusal as refusal:  # Too late to refuse: the seats have moved.
            raise RuntimeError(f"`setup` refused what `check_options` allowed: {refusal}") from refusal
        self.started, self.status = True, IN_PROGRESS

    def _resign(self, seat: int, seq: int) -> None:
        self._resigned.add(seat)
        if len(self.seating.seats) - len(self._resigned) >= 2:
            self.seating.stand_in(seat, "resigned", seq)
        else:
            standing = Outcome.ranked(self._scores(), "resign", by=self.rules.standings(self.state))
            self.outcome = self._with_resigned_last(standing)

    def _scores(self) -> list[int | float]:
        scores = self.rules.scores(self.state) if self.started else None
        return list(scores or [0] * len(self.seating.seats))

    def _with_resigned_last(self, outcome: Outcome) -> Outcome:
        if not self._resigned:
            return outcome
        keys = [(0, 0) if seat in self._resigned else (1, -rank) for seat, rank in enumerate(outcome.ranks)]
        ranked = Outcome.ranked(outcome.scores, outcome.reason, by=keys)
        winners = [seat for seat in ranked.winners if seat not in self._resigned]
        return Outcome(winners, ranked.scores, ranked.ranks, ranked.reason)

    def _settle(self) -> None:
        """Works out what follows from the entry just applied."""
        if len(self.shuffled_at) < len(self.rng.history):
            self.shuffled_at += [self.seq] * (len(self.rng.history) - len(self.shuffled_at))
        if self.status == IN_PROGRESS and not self.outcome:
            if not (outcome := self.rules.outcome(self.state)):
                self.to_act = tuple(self.rules.to_act(self.state))
                self.deadline = self.rules.deadline(self.state)
                return
            self.outcome = self._with_resigned_last(outcome)
        self.to_act, self.deadline = (), None
        if self.outcome and self.status != COMPLETED:
            self.status, self.completed_at_seq = COMPLETED, self.seq
