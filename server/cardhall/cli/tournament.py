"""`cardhall tournament`"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from cardhall.cli.links import tournament_link
from cardhall.cli.option_flags import OptionPairs, OptionsObject, read_options
from cardhall.cli.output import fail
from cardhall.cli.standings import print_standings
from cardhall.client import Address, Client, ClientError, Json
from cardhall.client.bot.identity import organiser_path, sign_in, use_saved

T = TypeVar("T")

tournament = typer.Typer(help="Make, run and show a tournament.", no_args_is_help=True)

Link = Annotated[str, typer.Argument(metavar="LINK", callback=tournament_link, help="The tournament's link.")]
TokenFile = Annotated[Path | None, typer.Option(help="Where the organiser's token is kept.")]
Rounds = Annotated[int | None, typer.Option(help="The rounds of a Swiss.")]
Turn = Annotated[float | None, typer.Option(metavar="SECONDS", help="The clock for each move.")]
Pace = Annotated[float | None, typer.Option(metavar="SECONDS", help="The least time for a turn.")]
Pause = Annotated[float | None, typer.Option(metavar="SECONDS", help="The pause between rounds.")]
Arrive = Annotated[float | None, typer.Option(metavar="SECONDS", help="The time to come to a table.")]


@tournament.command()
def new(
    game: Annotated[str, typer.Argument(help="The game's id.")],
    server: Annotated[
        str, typer.Option(metavar="URL", help="The server's address.")
    ] = "http://127.0.0.1:8000",
    title: Annotated[str | None, typer.Option(help="Its title.")] = None,
    round_robin: Annotated[bool, typer.Option("--round-robin", help="In place of a Swiss.")] = False,
    rounds: Rounds = None,
    cycles: Annotated[int | None, typer.Option(help="How often everyone meets in a round robin.")] = None,
    seats: Annotated[int | None, typer.Option(help="The seats at a table.")] = None,
    partners: Annotated[
        str | None, typer.Option(metavar="fixed|rotating", help="In a game that has them.")
    ] = None,
    duplicate: Annotated[bool, typer.Option("--duplicate", help="Give all tables the same deal.")] = False,
    open_tables: Annotated[bool, typer.Option("--open-tables", help="Let anyone watch such a deal.")] = False,
    late_entries: Annotated[bool, typer.Option(help="Let players join after the start.")] = True,
    turn: Turn = None,
    pace: Pace = None,
    pause: Pause = None,
    arrive: Arrive = None,
    option: OptionPairs = None,
    options: OptionsObject = "{}",
    name: Annotated[str | None, typer.Option(help="Your name as its organiser.")] = None,
    token_file: TokenFile = None,
) -> None:
    """Make a tournament, and print its link."""
    settings = _given(title=title, cycles=cycles, seats=seats, partners=partners)
    settings |= _timing(rounds, turn, pace, pause, arrive) | {
        "format": "round_robin" if round_robin else "swiss",
        "options": read_options(options, option or []),
        "duplicate": duplicate,
        "open_tables": open_tables,
        "late_entries": late_entries,
    }

    async def make(client: Client) -> str:
        path = token_file or organiser_path(client.address.base)
        await sign_in(client, name or use_saved(client, path) or "Organiser", path, bot=False)
        return client.address.tournament_link(
            (await client.create_tournament(game, **settings))["tournament"]
        )

    print(link := _run(server, make))
    print(f"People join by that link, and a bot with: cardhall bot FILE --tournament {link}", file=sys.stderr)
    print(f"When all are in: cardhall tournament start {link}", file=sys.stderr)


@tournament.command()
def add_bot(
    link: Link,
    levels: Annotated[list[str], typer.Argument(metavar="LEVEL...", help="easy, medium, hard or expert.")],
    token_file: TokenFile = None,
) -> None:
    """Enter built-in bots."""
    _command(link, token_file, *({"type": "add_bot", "level": level} for level in levels))


@tournament.command()
def remove(
    link: Link,
    entrant: Annotated[int, typer.Argument(help="Their number, which `show` prints.")],
    token_file: TokenFile = None,
) -> None:
    """Remove an entrant."""
    _command(link, token_file, {"type": "remove", "entrant": entrant})


@tournament.command()
def start(link: Link, token_file: TokenFile = None) -> None:
    """Pair the first round. The server runs the rest."""
    _command(link, token_file, {"type": "start"})


@tournament.command()
def change(
    link: Link,
    rounds: Rounds = None,
    turn: Turn = None,
    pace: Pace = None,
    pause: Pause = None,
    arrive: Arrive = None,
    token_file: TokenFile = None,
) -> None:
    """Change its rounds or its timing, even while it runs."""
    if not (changes := _timing(rounds, turn, pace, pause, arrive)):
        fail("Give --rounds, --turn, --pace, --pause or --arrive.")
    _command(link, token_file, {"type": "change", **changes})


@tournament.command()
def end_round(
    link: Link, number: Annotated[int, typer.Argument(metavar="ROUND")], token_file: TokenFile = None
) -> None:
    """Score that round's unfinished games as they stand."""
    _command(link, token_file, {"type": "end_round", "round": number})


@tournament.command()
def finish(link: Link, token_file: TokenFile = None) -> None:
    """End it after the round in play."""
    _command(link, token_file, {"type": "finish"})


@tournament.command()
def cancel(link: Link, token_file: TokenFile = None) -> None:
    """End it now, and call off the games in play."""
    _command(link, token_file, {"type": "cancel"})


@tournament.command()
def show(
    link: Link,
    wait: Annotated[bool, typer.Option("--wait", help="Wait until it is over.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print the standings as CSV.")] = False,
    token_file: TokenFile = None,
) -> None:
    """Print the standings and the tables in play."""

    async def look(client: Client) -> Json | bytes:
        use_saved(client, token_file or organiser_path(client.address.base))
        state = await client.tournament()
        while wait and state["status"] in ("open", "running"):
            state = await client.tournament(after=state["version"])
        return await client.standings_csv() if csv else state

    if isinstance(shown := _run(link, look), bytes):
        sys.stdout.buffer.write(shown)
    else:
        print_standings(shown, Address.parse(link))


def _command(link: str, token_file: Path | None, *commands: Json) -> None:
    async def send(client: Client) -> Json:
        if use_saved(client, path := token_file or organiser_path(client.address.base)) is None:
            raise ClientError(f"Only its organiser can do that, and {path} has no token for that server.")
        for command in commands:
            state = await client.command_tournament(command.pop("type"), **command)
        return state

    print_standings(_run(link, send), Address.parse(link))


def _run(url: str, job: Callable[[Client], Awaitable[T]]) -> T:
    async def with_client() -> T:
        async with Client(url) as client:
            return await job(client)

    try:
        return asyncio.run(with_client())
    except (ClientError, ValueError) as error:
        fail(str(error))


def _timing(
    rounds: int | None, turn: float | None, pace: float | None, pause: float | None, arrive: float | None
) -> Json:
    clock = None if turn is None else {"turn_s": turn}
    return _given(rounds=rounds, clock=clock, pace_s=pace, pause_s=pause, arrive_s=arrive)


def _given(**settings: Any) -> Json:
    return {name: value for name, value in settings.items() if value is not None}
