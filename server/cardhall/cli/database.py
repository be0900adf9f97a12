"""The flags of the commands that read a server's database."""

from typing import Annotated

import typer

Database = Annotated[
    str, typer.Option("--db", envvar=["CARDHALL_DB", "DATABASE_URL"], help="The database, as for `serve`.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
