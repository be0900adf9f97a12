"""Every command, each declared once as a subclass of `Command` in one of these modules."""

from functools import cache, reduce
from operator import or_
from typing import Any

from cardhall.engine.commands import chat, fixtures, lifecycle, moderation, moves, rematch, seats, undoing  # noqa: F401
from cardhall.engine.commands.base import Command
from cardhall.engine.seating import Role
from cardhall.protocol.reading import Kinds, convert
from cardhall.protocol.status import Status

COMMANDS = Command.__subclasses__()
PLAYER_COMMANDS = [kind for kind in COMMANDS if kind.senders]

_FROM_PLAYERS = Kinds(reduce(or_, PLAYER_COMMANDS))
_FROM_THE_SERVER = Kinds(reduce(or_, [kind for kind in COMMANDS if not kind.senders], moves.MakeMove))


def parse_command(fields: dict[str, Any], from_player: bool = True) -> Command:
    kinds = _FROM_PLAYERS if from_player else _FROM_THE_SERVER
    command: Command = convert(fields, kinds.named_in(fields), "a command")
    return command


@cache
def open_commands(
    roles: frozenset[Role], status: Status, rated: bool, hosted: bool, refereed: bool = False
) -> tuple[str, ...]:
    host = "" if hosted else None
    kinds = [kind for kind in PLAYER_COMMANDS if not kind.obstacle(roles, status, rated, host, refereed)]
    return tuple(sorted(str(kind.__struct_config__.tag) for kind in kinds))
