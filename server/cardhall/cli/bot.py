"""`cardhall bot`"""

import asyncio
import logging
import sys
import traceback
from pathlib import Path
from typing import Annotated

import typer

from cardhall.cli.links import tournament_link
from cardhall.cli.output import fail, printable
from cardhall.client import Address, ClientError
from cardhall.client.bot import BadBot, load_bot, run_bot
from cardhall.client.bot.identity import only_copy
from cardhall.client.bot.loading import default_name
from cardhall.client.bot.runner import REMATCH_WAIT_S
from cardhall.client.bot.thinking import MOVE_TIMEOUT_S, SideLoop
from cardhall.protocol.limits import NAME_LENGTH

_DAY_S = 86_400


def _seconds(value: float) -> float:
    if not 0 <= value <= _DAY_S:  # Typer's own range lets "nan" through.
        raise typer.BadParameter(f"give 0 to {_DAY_S} seconds.")
    return value


MoveTimeout = Annotated[
    float, typer.Option(min=0.001, callback=_seconds, metavar="SECONDS", help="The longest a move may take.")
]


def bot(
    source: Annotated[
        str, typer.Argument(metavar="FILE", help="A Python file with `choose(state)`, or file.py:function.")
    ],
    room: Annotated[
        str | None, typer.Option(metavar="LINK", help="Play this room, and its rematches.")
    ] = None,
    wait: Annotated[
        str | None, typer.Option(metavar="URL", help="Play every room of this server that keeps it a seat.")
    ] = None,
    tournament: Annotated[
        str | None, typer.Option(metavar="LINK", help="Join this tournament, and play every round.")
    ] = None,
    team: Annotated[
        str | None, typer.Option(metavar="WORD", help="With fixed partners, the word that they both give.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="Its name at the table. By default the file's.")] = None,
    games: Annotated[int | None, typer.Option(min=1, help="Stop after so many games.")] = None,
    move_timeout: MoveTimeout = MOVE_TIMEOUT_S,
    rematch_wait: Annotated[
        float, typer.Option(callback=_seconds, metavar="SECONDS", help="How long to stay for a rematch.")
    ] = REMATCH_WAIT_S,
    token_file: Annotated[Path | None, typer.Option(help="Where to keep its token.")] = None,
) -> None:
    """Seat a Python function as a player."""
    links = [link for link in (room, tournament, wait) if link]
    if len(links) != 1:
        fail("Give either --room or --tournament with a link, or --wait with a server's address.")
    if team and not tournament:
        fail("--team goes with --tournament.")
    log = logging.getLogger("cardhall.bot")
    log.handlers, log.propagate = [_Narrator()], False
    log.setLevel(logging.INFO)
    try:
        address = Address.parse(tournament_link(tournament) if tournament else links[0])
        if wait and address.tournament:
            fail("That is a tournament's link. Give it with --tournament, in place of --wait.")
        name = default_name(source)[:NAME_LENGTH] if name is None else name
        function = load_bot(source)
        with only_copy(address, name, token_file):
            playing = run_bot(
                function,
                links[0],
                name,
                wait=bool(wait),
                games=games,
                move_timeout_s=move_timeout,
                rematch_wait_s=rematch_wait,
                token_file=token_file,
                side_loop=SideLoop(),
                team=team,
            )
            finished = asyncio.run(playing)
    except (BadBot, ClientError, ValueError) as error:
        fail(str(error))
    if any(game.resigned for game in finished):
        raise SystemExit(1)


class _Narrator(logging.Handler):
    """News goes to stdout and trouble to stderr, at once, so that a script can read along."""

    def emit(self, record: logging.LogRecord) -> None:
        lines = [record.getMessage()]
        kind, error, stack = record.exc_info or (None, None, None)
        if stack:  # Its first frame is ours.
            lines += "".join(traceback.format_exception(kind, error, stack.tb_next)).splitlines()
        stream = sys.stdout if record.levelno == logging.INFO else sys.stderr
        print(*map(printable, lines), sep="\n", file=stream, flush=True)
