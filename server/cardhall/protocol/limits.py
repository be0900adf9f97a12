"""Every limit, in one place. docs/limits.md lists them for users."""

from dataclasses import dataclass
from typing import Final

KIB: Final = 1024
DAY_MS: Final = 86_400_000

# The shape of what is sent: the same on every server.
MESSAGE_BYTES: Final = 128 * KIB
TRANSPORT_BYTES: Final = 1024 * KIB
"""Past this a frame is not even read, and its socket closes with 1009."""
HEAD_BYTES: Final = 64 * KIB
HEAD_S: Final = 30
BODY_S: Final = 60
NESTING: Final = 32
ID_LENGTH: Final = 64
NAME_LENGTH: Final = 40
CHAT_LENGTH: Final = 1000
SEED_LENGTH: Final = 1024
"""For a chosen seed, and for the entropy in a `join`."""
RECORD_BYTES: Final = 4096 * KIB
RECORD_VALUES: Final = 300_000
RECORD_PART_VALUES: Final = 40_000
OPENING_STEPS: Final = 3000
REPLAY_BYTES: Final = 16_384 * KIB
REPLAY_STEPS: Final = 20_000
REVIEW_MOVES: Final = 2000
REVIEW_S: Final = 90
"""Of processor time."""
REVIEWS_WAITING: Final = 32
REVIEWS_AN_ADDRESS: Final = 8
APP_DATA_BYTES: Final = 4 * KIB
SHEET_BYTES: Final = 256 * KIB
QR_LENGTH: Final = 300
TAKE_BACKS: Final = 100
TAKE_BACK_DEPTH: Final = 64
"""Stored rooms are replayed under these two, so they can rise but never fall."""
TAKE_BACKS_IN_VAIN: Final = 3
RATED_TURN_S: Final = 5
RATED_TOTAL_S: Final = 30
PAIR_POINTS: Final = 7
NEWCOMER_GAMES: Final = 3
PROVISIONAL_GAMES: Final = 5
PROVISIONAL_OPPONENTS: Final = 3
CLOCK_S: Final = 30 * 24 * 3600
PAGE_SIZE: Final = 50
INVITATIONS_READ: Final = 1000
INVITATIONS_A_HOST: Final = 2
REFUSALS_KEPT: Final = 256
HOST_ABSENCE_MS: Final = 60_000
MATCH_TURN_S: Final = 60
READY_CHECK_MS: Final = 4000
SEEKER_SILENCE_MS: Final = 8000
UNATTENDED_MS: Final = 60_000
ABANDONED_DAYS: Final = 30
TITLE_LENGTH: Final = 80
SWISS_ENTRANTS: Final = 256
SWISS_ROUNDS: Final = 32
ROUND_ROBIN_ENTRANTS: Final = 64
TOURNAMENT_BOTS: Final = 16
TOURNAMENT_ROUNDS: Final = 128
TOURNAMENT_ENTRIES: Final = 20_000
TOURNAMENT_MOVES: Final = 10_000
TOURNAMENT_WAIT_S: Final = 7 * 24 * 3600
TOURNAMENT_POLL_S: Final = 25
UNSTARTED_TOURNAMENT_DAYS: Final = 90
NO_SHOWS_IN_A_ROW: Final = 2
PACE_S: Final = 5


@dataclass(frozen=True)
class Rate:
    """So many at once, and then so many a second."""

    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    """What one server allows: `Hall(limits=Limits(…))`."""

    entries_a_room: int = 100_000
    command_bytes_a_room: int = 8192 * KIB
    command_bytes_a_player: int = 512 * KIB
    """In one room. Both count stored commands other than moves."""
    rooms_loaded: int = 20_000
    sockets_a_room: int = 5000
    sockets_a_player: int = 64
    """In one room."""
    sockets_an_address: int = 2500
    queue_length: int = 256
    unanswered_a_socket: int = 16
    """With so many commands waiting, a socket is not read until one is answered."""
    backlog_bytes: int = 1024 * KIB
    """A socket that has this much waiting to be sent is closed with 1013."""
    hello_s: float = 10
    answer_s: float = 10
    """An HTTP request that the room has not answered by then gets `unavailable`."""
    idle_s: float = 60
    """A room that nobody has attended for so long is unloaded, unless something is about to fall due."""
    unstarted_days: float = 2
    finished_days: float | None = None
    """None keeps finished rooms for ever."""

    # By address. A class of 100 behind one address stays well inside them.
    new_players: Rate = Rate(300, 0.5)
    new_rooms: Rate = Rate(300, 0.5)
    new_tournaments: Rate = Rate(30, 0.01)
    wrong_codes: Rate = Rate(200, 0.5)
    heavy_requests: Rate = Rate(400, 2)
    review_seconds: Rate = Rate(600, 0.2)

    # By player.
    rematches: Rate = Rate(300, 1)
    commands: Rate = Rate(600, 4)
    chat: Rate = Rate(30, 1)
    refusals: Rate = Rate(600, 20)

    # By room for its spectators, and by room and player for the rest.
    catch_up_mib: Rate = Rate(16, 0.1)

    # By socket. Past it the socket is read more slowly, and nothing is refused.
    frames: Rate = Rate(2000, 500)

    def __post_init__(self) -> None:
        # Matchmaking numbers its rooms by the day, and relies on none of those being deleted.
        if min(self.unstarted_days, self.finished_days or 1) < 1 or self.finished_days == 0:
            raise ValueError("Rooms are kept for at least one day.")
