"""The command line: one module a command."""

import logging
from collections.abc import Callable, Iterator

import typer

from cardhall.cli.arena import arena
from cardhall.cli.backup import backup
from cardhall.cli.bot import bot
from cardhall.cli.check import check
from cardhall.cli.demo import demo
from cardhall.cli.export import export
from cardhall.cli.load import load
from cardhall.cli.logs import set_up_logging
from cardhall.cli.migrate import migrate
from cardhall.cli.output import plain_failures, spell_out_unencodable
from cardhall.cli.replay import replay
from cardhall.cli.serve import serve
from cardhall.cli.simulate import simulate
from cardhall.engine import AnyRules, installed_games


def build_cli() -> typer.Typer:
    cli = typer.Typer(
        name="cardhall",
        help="A multiplayer card-game server.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    commands = {
        command.__name__: command
        for command in (serve, backup, export, migrate, demo, replay, simulate, check, bot, arena, load)
    }
    for rules in installed_games():
        commands |= {name: command for name, command in _usable_commands(rules) if name not in commands}
    for name, command in commands.items():
        cli.command(name)(command)
    return cli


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


def main() -> None:
    set_up_logging()
    spell_out_unencodable()
    with plain_failures():
        build_cli()(prog_name="cardhall")
