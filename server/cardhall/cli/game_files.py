"""The `--game` flag: rules from a file, beside the installed games."""

from pathlib import Path
from typing import Annotated

import typer

from cardhall.engine import RulesLike, installed_games

GameFiles = Annotated[
    list[Path] | None,
    typer.Option("--game", envvar="CARDHALL_GAME", help="A rules file to load as well. May be repeated."),
]


def games_with(files: list[Path] | None) -> list[RulesLike]:
    return [*installed_games(), *(files or [])]
