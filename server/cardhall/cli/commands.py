"""Gathering the commands: ours, and those of the installed games."""

import logging
import sys
from collections.abc import Callable, Iterator
from importlib import import_module, metadata
from typing import Annotated

import typer

from cardhall.cli.logs import set_up_logging
from cardhall.cli.output import plain_failures, spell_out_unencodable
from cardhall.engine import AnyRules, installed_games

_MODERATION = ("players", "ban", "unban", "rename", "close")
_COMMANDS = (
    "serve",
    "backup",
    "restore",
    "export",
    "migrate",
    *_MODERATION,
    "demo",
    "replay",
    "review",
    "simulate",
    "check",
    "bot",
    "tournament",
    "arena",
    "load",
)


def build_cli(wanted: str | None = None) -> typer.Typer:
    """If `wanted` is one of our commands, the others are not imported and it starts sooner."""
    cli = typer.Typer(
        name="cardhall",
        help="A multiplayer card-game server.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    cli.callback()(_before_any_command)
    names = [wanted] if wanted in _COMMANDS else _COMMANDS
    modules = {name: "moderation" if name in _MODERATION else name for name in names}
    commands = {name: getattr(import_module(f"cardhall.cli.{modules[name]}"), name) for name in names}
    for rules in () if wanted in _COMMANDS else installed_games():
        commands |= {name: command for name, command in _usable_commands(rules) if name not in commands}
    for name, command in commands.items():
        if isinstance(command, typer.Typer):
            cli.add_typer(command, name=name)
        else:
            cli.command(name)(command)
    return cli


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"cardhall {metadata.version('cardhall')}")
        raise typer.Exit


def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def _usable_commands(rules: AnyRules) -> Iterator[tuple[str, Callable[..., None]]]:
    for name, command in rules.commands.items():
        trial = typer.Typer(add_completion=False)
        try:
            trial.command(name)(command)
            typer.main.get_command(trial)
        except Exception as error:
            logging.error("The command %r of the game %r is left out: %r", name, rules.id, error)
        else:
            yield name, command


def run() -> None:
    set_up_logging()
    spell_out_unencodable()
    with plain_failures():
        build_cli(*sys.argv[1:2])(prog_name="cardhall")
