"""A room with no I/O: its parts, and the changes that touch several of them. Only its own methods set it."""

from collections.abc import Collection, Iterator, Sequence
from typing import Final

from cardhall.cards import commitment_to
from cardhall.cards.shuffle import draw_lots
from cardhall.engine.clocks import Clocks
from cardhall.engine.entries import Creation, Expired, Played
from cardhall.engine.fixture import Fixture
from cardhall.engine.guard import Guard
from cardhall.engine.play import Play
from cardhall.engine.rules import AnyRules, Rules
from cardhall.engine.search import Search
from cardhall.engine.seating import Seating
from cardhall.engine.take_backs import OwnMove, TakeBacks
from cardhall.engine.values import Event, Move, Options
from cardhall.protocol.errors import Refusal
from cardhall.protocol.states import ForfeitReason, Outcome
from cardhall.protocol.status import COMPLETED, IN_PROGRESS, NOT_STARTED, PAUSED, Status


class Table:
    __slots__ = (
        "clocks",
        "closed",
        "commitment",
        "completed_at_seq",
        "created_at",
        "creation",
        "deadline",
        "fixture",
        "moved_at",
        "needs_server",
        "next_room",
        "outcome",
        "play",
        "rated",
        "restored",
        "rules",
        "search",
        "seating",
        "seq",
        "shuffled_at",
        "status",
        "t",
        "take_backs",
        "timeout",
        "to_act",
        "yet_to_move",
    )

    def __init__(self, rules: AnyRules, creation: Creation, options: Options, created_at: int = 0) -> None:
        self.rules: Final = rules
        self.creation: Final = creation
        self.created_at: Final = created_at
        self.commitment: Final = None if creation.seed_chosen else commitment_to(creation.seed)
        self.play: Final = Play(rules, options, creation.seed)
        self.seating: Final = Seating(creation)
        self.take_backs: Final = TakeBacks(
            allowed=not (rules.realtime or creation.rated or creation.refereed)
        )
        self.clocks: Final = Clocks(creation.clock, creation.seats) if creation.clock else None
        self.fixture: Final = Fixture(creation.fixture) if creation.fixture else None
        self.search = Search() if creation.quick and not creation.hosted else None
        """Until the deal."""
        self.rated = creation.rated
        self.restored = False
        self.closed = False
        """By the operator. Nobody can send it anything more."""
        self.seq = 0
        self.t = 0
        self.status: Status = NOT_STARTED
        self.outcome: Outcome | None = None
        self.completed_at_seq: int | None = None
        self.next_room: str | None = None
        self.shuffled_at: list[int] = []
        self.moved_at: dict[int, int] = {}
        """By seat, the `seq` of its latest move."""
        self.yet_to_move: set[int] = set()
        """The seats that have made no move of their own, in a rated game."""
        self.to_act: Sequence[int] = ()
        self.deadline: int | None = None
        self.timeout: tuple[int, int] | None = None
        """When a player's clock next runs out, and whose."""
        self.needs_server = False
        """A bot is to move, or a deadline or a clock is running."""

    @property
    def has_one_side(self) -> bool:
        with self.guard():
            return len(set(self.rules.teams(len(self.seating.seats)))) == 1

    @property
    def offers_hints(self) -> bool:
        alone = len(self.seating.seat_of) == 1
        return not (self.rated or self.creation.refereed) and (
            self.rules.offers_hints(self.play.options) or (alone and self.rules.has_hard_bot)
        )

    def guard(self, seq: int | None = None, may_refuse: bool = False) -> Guard:
        return Guard(self.rules, self.creation.room, seq or self.seq, may_refuse)

    def obstacle_to_start(self) -> str | None:
        taken = self.seating.taken
        if self.creation.opening and taken < self.creation.seats:
            return f"It carries on a game of {self.creation.seats}, so every seat must be filled."
        try:
            self.rules.check_seats(taken)
            self.rules.check_options(taken, self.play.options)
        except Refusal as refusal:
            return refusal.message
        return None

    def play_opening(self) -> Iterator[None]:
        """Does ahead, a step at a time, what `start` would do at once in a room that plays on."""
        return self.play.prepare(self.creation.seats, self.creation.opening or ())

    def start(self) -> None:
        seats, self.search = self.seating.taken, None
        self.seating.take_places(self._order_of(seats))
        self.yet_to_move = set(range(seats) if self.rated else ())
        self.play.deal(seats, self.creation.opening)
        self.t = max((step.t for step in self.play.script if isinstance(step, Played | Expired)), default=0)
        self.status = IN_PROGRESS
        if self.clocks:
            self.clocks.reset(seats)

    def pause(self) -> None:
        self.status = PAUSED

    def resume(self) -> None:
        self.status = IN_PROGRESS

    def move(self, seat: int, move: Move, t: int, chosen: bool) -> Event:
        """A move that a player has `chosen` can be taken back; a bot's or a timeout's cannot."""
        play, seq = self.play, self.seq + 1
        if len(play.script) >= play.copy_due_at and chosen and self._may_take_back():
            play.keep_position(self.take_backs.oldest_place)
        own = OwnMove(seat, len(play.script), self.rules.mid_turn(play.state, seat)) if chosen else None
        event = play.move(seat, move, t, seq)
        self.moved_at[seat] = seq
        revealed = len(play.rng.history) > len(self.shuffled_at) or self.rules.revealed(play.state, event)
        self.take_backs.note_move(seat, own, revealed)
        if self.clocks:
            self.clocks.note_move(seat)
        return event

    def expire(self, t: int) -> Event:
        self.take_backs.forget()
        return self.play.expire(t)

    def take_back(self, increments_too: bool) -> list[int]:
        """Grants the open request, and returns the `seq` of each move undone."""
        own_moves = self.take_backs.grant()
        undone = self.play.undo_from(own_moves[0].place)
        seats = range(len(self.seating.seats))
        # A move chosen before the take-back is now stale, whoever makes it.
        self.moved_at = dict.fromkeys(seats, self.seq + 1)
        if self.clocks:
            self.clocks.renew_turns(seats)
            for move in own_moves if increments_too else ():
                self.clocks.take_increment(move.seat)
        return [step.seq for step in undone]

    def resign(self, seat: int, reason: str, all_lose: bool) -> None:
        seating, resigned = self.seating, self.seating.resigned | {seat}
        if self.fixture:
            self.forfeit([seat], "resigned" if reason == "resign" else "timeout")
        elif len(seating.seats) - len(resigned) >= 2:
            seating.stand_in(seat, "resigned", self.seq + 1)
        elif all_lose:
            self.outcome = Outcome.together(False, self._scores(), reason)
        else:
            standing = Outcome.ranked(self._scores(), reason, by=self.rules.standings(self.play.state))
            self.outcome = standing.with_last(resigned)
        self.take_backs.forget()

    def forfeit(self, seats: Collection[int], why: ForfeitReason) -> None:
        """At a tournament's table. Bots play those hands if the others still have something to play for."""
        assert self.fixture
        seating, out = self.seating, self.fixture.forfeit(seats, why)
        seating.seat_latecomers(out)
        if not self.fixture.is_contested(self.rules.teams(len(seating.seats))):
            self.cut_short("resign" if why == "resigned" else "forfeit" if why == "timeout" else why)
            return
        for seat in out:
            if seat not in seating.bots:
                seating.stand_in(seat, "resigned", f"{self.seq + 1}_{seat}")

    def cut_short(self, reason: str) -> None:
        """Ends a tournament's game as it stands."""
        if self.has_one_side:
            self.outcome = Outcome.together(False, self._scores(), reason)
        else:
            standing = self.rules.standings(self.play.state) if self.play.dealt else None
            self.outcome = Outcome.ranked(self._scores(), reason, by=standing).with_last(self._forfeited())

    def abort(self, reason: str) -> None:
        self.outcome = Outcome([], self._scores(), [1] * len(self.seating.seats), reason)
        self.rated, self.search = False, None

    def award(self, losers: Collection[int], reason: str) -> None:
        """Ends the game against these seats and their partners. The others rank as they stand."""
        play, teams = self.play, self.rules.teams(len(self.seating.seats))
        beaten = {seat for seat, team in enumerate(teams) if team in {teams[loser] for loser in losers}}
        standing = self.rules.standings(play.state) if play.dealt else None
        outcome = Outcome.ranked(self._scores(), reason, by=standing)
        self.outcome = outcome.with_last(beaten | self.seating.resigned)
        self.rated, self.search = self.rated and play.dealt, None

    def close(self) -> None:
        self.closed = True
        if not self.outcome:
            self.abort("closed")

    def note_own_move(self, seat: int) -> None:
        """Not a timeout's, nor that of a bot that stands in."""
        if seat not in self.seating.absent:
            self.yet_to_move.discard(seat)

    def unrate(self) -> None:
        self.rated = False

    def note_restore(self) -> None:
        self.rated, self.restored = False, True
        if self.fixture:  # Its tournament deals the game again.
            self.abort("restored")

    def follow_with(self, room: str | None) -> None:
        self.next_room = self.next_room or room

    def advance(self, t: int) -> None:
        """Counts the change just made as the next entry, at game time `t`."""
        self.seq += 1
        if self.clocks:
            self.clocks.charge(max(0, t - self.t))
        if t > self.t:
            self.t = t
        self.settle()

    def settle(self) -> None:
        """Works out what follows from the play and the status."""
        play = self.play
        if play.dealt and (shuffles := len(play.rng.history) - len(self.shuffled_at)):
            self.shuffled_at += [self.seq] * shuffles
        if play.outcome and play.dealt and not self.outcome:
            self.outcome = play.outcome.with_last(self._forfeited())
        if self.outcome and self.status != COMPLETED:
            self.status, self.completed_at_seq = COMPLETED, self.seq
            self.take_backs.forget()
        running = self.status == IN_PROGRESS
        self.to_act, self.deadline = (play.to_act, play.deadline) if running else ((), None)
        if clocks := self.clocks:
            if running:
                # The server's bots wait only so that people can follow, and are not timed.
                clocks.run([seat for seat in self.to_act if seat not in self.seating.bots])
            else:
                clocks.stop()
            self.timeout = clocks.first_to_run_out(self.t)
        timed = self.deadline is not None or self.timeout is not None
        self.needs_server = timed or not self.seating.bots.keys().isdisjoint(self.to_act)

    def _order_of(self, seats: int) -> Sequence[int]:
        if not self.creation.draw_seats:
            return range(seats)
        order = draw_lots(self.play.rng, seats)
        if self.seating.host and not self.rated and len(set(self.rules.teams(seats))) < seats:
            return [(order[0] + place) % seats for place in range(seats)]  # Friends keep their partners.
        return order

    def _forfeited(self) -> Collection[int]:
        return self.fixture.forfeits.keys() if self.fixture else self.seating.resigned

    def _may_take_back(self) -> bool:
        return bool(self.take_backs.left) and type(self.rules).revealed is not Rules.revealed

    def _scores(self) -> list[int | float]:
        scores = self.rules.scores(self.play.state) if self.play.dealt else None
        return list(scores or [0] * len(self.seating.seats))
