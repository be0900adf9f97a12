"""The `--option` and `--options` flags: a game's options from the command line."""

from typing import Annotated, Any

import msgspec
import typer

from cardhall.cli.output import fail

OptionPairs = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=VALUE", help="An option of the game, as JSON or text. May be repeated."),
]
OptionsObject = Annotated[str, typer.Option(metavar="JSON", help="Options as one object.")]


def read_options(whole: str, pairs: list[str]) -> dict[str, Any]:
    try:
        options = msgspec.json.decode(whole, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fail(f"--options must be a JSON object: {error}")
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not name or not equals:
            fail(f"--option takes NAME=VALUE, not {pair[:64]!r}.")
        try:
            options[name] = msgspec.json.decode(text)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            options[name] = text
    return options
