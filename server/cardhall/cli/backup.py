"""`cardhall backup`"""

from pathlib import Path
from typing import Annotated

import typer

from cardhall.app import DEFAULT_DB
from cardhall.cli.database import Database, Force
from cardhall.cli.output import printable
from cardhall.storage.operating import back_up


def backup(
    file: Annotated[Path, typer.Argument(help="Where to put the copy.")],
    db: Database = DEFAULT_DB,
    force: Force = False,
) -> None:
    """Copy a SQLite database, and check the copy. The server may keep running."""
    rooms, players = back_up(db, file, overwrite=force)
    print(printable(f"{file} is written and checked. Rooms: {rooms}. Players: {players}."))
