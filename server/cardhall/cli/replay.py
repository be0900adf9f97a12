"""`cardhall replay`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from cardhall.cli.game_files import GameFiles, games_with
from cardhall.cli.output import printable
from cardhall.cli.record_file import opened_record
from cardhall.engine import Event, Registry, plain, records
from cardhall.engine.entries import Entry
from cardhall.engine.table import Table


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as downloaded from a finished room.")],
    game: GameFiles = None,
) -> None:
    """Play a record again, and check its commitment, shuffles, entries and outcome."""
    with opened_record(file) as record:
        table = records.replay(record, Registry(games_with(game)), print_entry)
    _print_outcome(table)
    checked = "The commitment" if table.commitment else "The chosen seed"
    shuffles = "1 shuffle" if len(record.shuffles) == 1 else f"{len(record.shuffles)} shuffles"
    counts = f"{shuffles}, {len(record.entries)} entries"
    print(f"{checked}, {counts} and the outcome all agree.")


def print_entry(table: Table, entry: Entry, event: Event) -> None:
    told = plain(event)
    seat, steps = told.pop("seat"), told.pop("steps", None) or []
    if entry.command.get("move") or entry.command["type"] == "expire":  # A `name` here is the game's own.
        name = "" if seat is None else table.seating.sitter(seat).name
    else:
        name = told.pop("name")
    del told["seq"]
    told.pop("game_fields", None)
    print(printable(f"{entry.seq:>4} {entry.t / 1000:>7.1f}s  {name:<12} {_words(told)}".rstrip()))
    for step in steps:
        print(printable(f"{'':<30}then {_words(step)}"))


def _words(value: Any) -> str:
    if isinstance(value, list):
        return "[" + " ".join(map(_words, value)) + "]"
    if not isinstance(value, dict):
        return str(value)
    facts = [
        name if fact is True else f"{name}={_words(fact)}"
        for name, fact in value.items()
        if name != "type" and fact is not None and fact is not False and fact != ""
    ]
    return " ".join([str(value["type"]), *facts]) if "type" in value else "(" + " ".join(facts) + ")"


def _print_outcome(table: Table) -> None:
    outcome = table.outcome
    assert outcome
    print(printable(f"{table.rules.title} ended ({outcome.reason})."))
    for rank, seat in sorted((rank, seat) for seat, rank in enumerate(outcome.ranks)):
        if sitter := table.seating.seats[seat]:
            won = ", wins" if seat in outcome.winners else ""
            print(printable(f"  {rank}. {sitter.name}: {outcome.scores[seat]}{won}"))
