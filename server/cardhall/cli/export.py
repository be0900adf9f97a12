"""`cardhall export`"""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from cardhall.app import DEFAULT_DB
from cardhall.cli.database import Database, Force
from cardhall.cli.game_files import ADD_THE_FILE, GameFiles, games_with
from cardhall.cli.output import fail, printable
from cardhall.engine import Refusal, Registry, plain
from cardhall.engine.checksums import checked
from cardhall.engine.entries import Entry, decode_entry
from cardhall.engine.fold import apply, table_from
from cardhall.engine.records import make_record
from cardhall.lobby.rooms import room_code
from cardhall.storage.new_file import new_private_file
from cardhall.storage.operating import check_apart, stored_entries

_APP_DATA = re.compile(rb',"app_data":"[^"]*"')


def export(
    room: Annotated[str, typer.Argument(help="The room's code.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file to write, in place of standard output.")
    ] = None,
    db: Database = DEFAULT_DB,
    force: Force = False,
    game: GameFiles = None,
) -> None:
    """Write a room's record, even if it is unfinished or damaged. The server may keep running."""
    code = room_code(room)
    stored = stored_entries(db, code)
    if not stored:
        fail(f"There is no room {code} in that database.")
    document = _salvage(stored, Registry(games_with(game)))
    text = json.dumps(document) + "\n"  # All ASCII, so that no name can drive a terminal.
    if output is None:
        sys.stdout.write(text)
    else:
        check_apart(db, output)
        with new_private_file(output, overwrite=force) as draft:
            draft.write_text(text, encoding="ascii")
    if damage := document.get("damage"):
        _warn(f"Entry {damage['seq']} cannot be applied: {damage['cause']}")
        _warn("That entry and those after it are under `damage`, as they are stored.")
        if damage["cause"].startswith("There is no game"):
            _warn(ADD_THE_FILE)
    if _is_sealed(stored):
        _warn(
            "This holds the seed of a deal that other tables are playing. Keep it from the whole tournament."
        )
    elif document.get("outcome"):
        _warn("This holds the room's seed, which shows every hand of the finished game.")
    elif damage:
        _warn("This holds the room's seed, which shows every hand. Keep it from anyone still playing.")
    else:
        _warn("This holds the seed of an unfinished game, which shows every hand. Keep it from the players.")


def _salvage(stored: Sequence[bytes], games: Registry) -> dict[str, Any]:
    """The record as far as the entries apply, and the rest as they are."""
    entries: list[Entry] = []
    try:
        read = (entry for entry, _ in checked(stored))
        first = next(read)
        table = table_from(games, first)
        entries.append(first)
        for entry in read:
            apply(table, entry)
            entries.append(entry)
    except Exception as error:
        good = len(entries)
        damage = {
            "seq": good,
            "cause": error.message if isinstance(error, Refusal) else repr(error),
            "stored": [_APP_DATA.sub(b"", raw).decode(errors="backslashreplace") for raw in stored[good:]],
        }
        # Afresh, since rules that raise may leave the table half changed.
        return {**(_salvage(stored[:good], games) if good else {}), "damage": damage}
    record: dict[str, Any] = plain(make_record(table, entries))
    return record


def _is_sealed(stored: Sequence[bytes]) -> bool:
    with suppress(ValueError, LookupError, TypeError):  # It is damaged, or no part of a tournament.
        duplicate = decode_entry(stored[0]).command["fixture"]["duplicate"]
        return bool(duplicate) and all(decode_entry(each).command["type"] != "unseal" for each in stored)
    return False


def _warn(message: str) -> None:
    print(f"cardhall: {printable(message)}", file=sys.stderr)
