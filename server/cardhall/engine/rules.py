"""What a game's author writes."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, TypeVar, get_args, get_origin

from cardhall.cards import Shuffler
from cardhall.engine.encoder import Encoder
from cardhall.engine.sheets import CardSheet
from cardhall.engine.values import (
    BadOptions,
    Bot,
    Context,
    Event,
    Judgement,
    Move,
    Options,
    Pile,
    Range,
    SeatState,
)
from cardhall.layout import Cover, Gesture, GuideStep, Layout, Seen, usual_gesture
from cardhall.protocol.messages import LEVELS, Level
from cardhall.protocol.reading import Kinds
from cardhall.protocol.states import Outcome

BOT_DELAY_MS = 1100

S = TypeVar("S")
M = TypeVar("M", bound=Move)
O = TypeVar("O", bound=Options)  # noqa: E741


def has_type_variables(kind: Any) -> bool:
    return isinstance(kind, TypeVar) or bool(get_args(kind) and kind.__parameters__)


def _filled_in(kind: Any, given: Mapping[Any, Any]) -> Any:
    if isinstance(kind, TypeVar):
        return given.get(kind, kind)
    return (
        kind[tuple(given.get(each, each) for each in kind.__parameters__)]
        if has_type_variables(kind)
        else kind
    )


class Rules(ABC, Generic[S, M, O]):
    """A game: `class Whist(Rules[WhistState, Bid | Play, WhistOptions])`.

    Rules are plain synchronous code with no state of their own. They read no clock and use no chance but
    the `rng` handed in. The state can be any object that can be copied and pickled. Views, private parts and
    events are made of dicts with text keys, lists, numbers, text, `Card`s and msgspec Structs. The return
    types of `view`, `private`, `apply` and `expire` become the JSON Schemas that clients are given.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str] = ""
    min_seats: ClassVar[int] = 2
    max_seats: ClassVar[int] = 2
    usual_seats: ClassVar[int | None] = None
    """How many the page seats, where a game is best with a certain number."""
    minutes: ClassVar[int | None] = None
    """How long a typical game takes."""
    rules_version: ClassVar[int] = 1
    """Raise it when a change would alter an old record, and keep the old class registered."""

    shelf: ClassVar[int] = 100
    """Lists of games are in order of this, and then of id."""
    lowest_wins: ClassVar[bool] = False
    realtime: ClassVar[bool] = False
    """A seat may move twice without waiting, so there are no turns to time or take back."""
    seats_capped_in_library: ClassVar[bool] = True
    """False if `max_seats` is only what a room can hold, and `Game` may seat more."""

    bots: ClassVar[Mapping[str, Bot]] = {}
    """By level. A missing level falls back to the one below, and at last to a random legal move.
    With `redeal`, a missing `hard` is the general search."""
    commands: ClassVar[Mapping[str, Callable[..., None]]] = {}
    """Typer commands that the game adds to the command line."""
    cover: ClassVar[Cover | None] = None
    guide: ClassVar[Sequence[GuideStep]] = ()
    """An illustrated "How to play"."""
    shows: ClassVar[Sequence[str]] = ()
    """The types of events and steps that turn cards up and put them out of sight in the same move."""
    table_module: ClassVar[Path | None] = None
    """The game's own table: an ES module, served with the rest of its folder."""
    encoder: ClassVar[Encoder | None] = None
    """The game as numbers, which makes it a reinforcement-learning environment."""
    card_sheet: ClassVar[CardSheet | None] = None
    """How the `cards` option is written in a spreadsheet, which lets hosts upload their own."""

    move_type: ClassVar[Any] = M  # type: ignore[misc]
    options_type: ClassVar[Any] = O  # type: ignore[misc]
    move_kinds: ClassVar[Kinds]
    has_layout: ClassVar[bool]
    has_ranges: ClassVar[bool]

    def __init_subclass__(cls) -> None:
        """Follows the types of moves and options down through any generic bases."""
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            origin: Any = get_origin(base)
            if isinstance(origin, type) and issubclass(origin, Rules):
                given = dict(zip(vars(origin)["__parameters__"], get_args(base), strict=True))
                cls.move_type = _filled_in(origin.move_type, given)
                cls.options_type = _filled_in(origin.options_type, given)
        cls.move_kinds = Kinds(cls.move_type)
        cls.has_layout, cls.has_ranges = cls.layout is not Rules.layout, cls.ranges is not Rules.ranges

    @abstractmethod
    def setup(self, seats: int, options: O, rng: Shuffler) -> S:
        """Deals the opening position."""

    @abstractmethod
    def to_act(self, state: S) -> Sequence[int]:
        """The seats that may move now. Asked only while there is no outcome."""

    @abstractmethod
    def legal(self, state: S, seat: int) -> Sequence[M]:
        """The moves open to a seat in `to_act`."""

    @abstractmethod
    def apply(self, state: S, seat: int, move: M, context: Context) -> Mapping[str, Any]:
        """Checks a move by a seat in `to_act` in full, raising `IllegalMove`; only then changes the state.

        The event is kept, so it shares no list or dict that the state will go on to change.
        """

    @abstractmethod
    def view(self, state: S) -> Any:
        """What everyone may see."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """How the game ended, or None while it goes on."""

    # Everything below is optional.

    def private(self, state: S, seat: int) -> Any:
        """What only this seat may see."""
        return {}

    def ranges(self, state: S, seat: int) -> Sequence[Range]:
        """Moves open to a seat in `to_act` that are too many to list. `legal` lists a few of them."""
        return ()

    def layout(self, seen: Seen[Any, Any]) -> Layout:
        """The table, as one viewer sees it."""
        raise NotImplementedError

    def gesture(self, seen: Seen[Any, Any], move: M) -> Gesture:
        """How a legal move is made on the table."""
        return usual_gesture(move)

    def log_line(self, event: Event) -> str | None:
        """An event in plain data, in words. Empty text leaves it out, and None leaves it to the page."""
        return None

    def check_seats(self, seats: int, capped: bool = True) -> None:
        """Raises `BadOptions` unless so many can play."""
        if type(seats) is not int or seats < self.min_seats or (capped and seats > self.max_seats):
            span = f"{self.min_seats} to " if self.min_seats < self.max_seats else ""
            raise BadOptions(f"{self.title} is for {span}{self.max_seats} players, not {seats!r}.")

    def check_options(self, seats: int, options: O) -> None:
        """Raises `BadOptions` if so many seats cannot play with these options."""

    def describe(self) -> str:
        """How to play, for players. By default the class's docstring."""
        return inspect.cleandoc(type(self).__doc__ or "")

    def catalog(self) -> Mapping[str, Any]:
        """Facts that a table needs, such as the standard `cards`."""
        return {}

    def scores(self, state: S) -> Sequence[int | float] | None:
        """The scores so far, by seat. They are shown only once the game is over."""
        return None

    def standings(self, state: S) -> Sequence[Any] | None:
        """By seat, what ranks a game that is cut short: higher is better. By default the scores."""
        scores = self.scores(state)
        return [-score for score in scores] if scores and self.lowest_wins else scores

    def teams(self, seats: int) -> Sequence[int]:
        """Each seat's team."""
        return range(seats)

    def deadline(self, state: S) -> int | None:
        """The game time at which `expire` is due."""
        return None

    def expire(self, state: S, context: Context) -> Mapping[str, Any]:
        """What happens at the deadline. It must end the game, or move or clear the deadline."""
        raise NotImplementedError(f"{type(self).__name__} has a deadline, so it needs `expire`.")

    def default_move(self, state: S, seat: int) -> M:
        """The harmless move made for a seat that runs out of time."""
        return self.legal(state, seat)[0]

    def mid_turn(self, state: S, seat: int) -> bool:
        """Whether the seat's next move goes on with the turn of its last, as a discard follows a draw.

        A turn is taken back as one, and counts once when it is missed.
        """
        return False

    def revealed(self, state: S, event: Event) -> bool:
        """Whether the move just made showed anyone something hidden. If so, it cannot be taken back."""
        return True

    def piles(self, state: S) -> Sequence[Pile] | None:
        """Where every card is, so that `check_game` can find one that is lost, doubled or leaked."""
        return None

    def redeal(self, seen: SeatState, rng: Random) -> S | None:
        """A whole state that agrees with what one seat sees, the hidden cards dealt at random."""
        return None

    def bot_delay_ms(self, state: S, seat: int, t: int) -> int:
        """How long a built-in bot waits before it moves, so that people can follow."""
        return BOT_DELAY_MS

    def offers_hints(self, options: O) -> bool:
        """Whether an unrated room of several players gives hints. One who plays alone with bots gets them."""
        return self.has_hard_bot

    def hint(self, seen: SeatState) -> Mapping[str, Any] | None:
        """Advice for a seat in `to_act`, with the best `moves`; or None for the `hard` bot's move."""
        return None

    def offers_review(self, options: O) -> bool:
        """Whether a finished game can be reviewed, by `review_move` or else by the general search."""
        return type(self).review_move is not Rules.review_move or self.has_general_search

    def review_move(self, seen: SeatState, move: Mapping[str, Any]) -> Judgement | None:
        """Weighs a move on what its seat saw; or None to leave it to the general search."""
        return None

    def bot_levels(self, options: O) -> Sequence[Level]:
        """The levels that have a strategy of their own for a game with these options."""
        return [level for level in LEVELS if level in self.bots or (level == "hard" and self.has_hard_bot)]

    @property
    def has_general_search(self) -> bool:
        return self.has_hard_bot and "hard" not in self.bots

    @property
    def has_hard_bot(self) -> bool:
        """Its own, or the general search. A race has no turns to search, and leaves no time for advice."""
        return not self.realtime and ("hard" in self.bots or type(self).redeal is not Rules.redeal)


AnyRules = Rules[Any, Any, Any]
