"""Finding the bot in a Python file."""

import inspect
import re
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import Any

from cardhall.client.bot.faults import raised
from cardhall.client.session import Json

BotFunction = Callable[[Json], Any]
"""From a room's state to a move, plain or async."""

USUAL_NAME = "choose"


class BadBot(Exception):
    """A bot that cannot be started. The message says why."""


def split_source(source: str) -> tuple[Path, str | None]:
    """The two parts of `file.py` or `file.py:function`."""
    named = re.fullmatch(r"(.+\.py):(\w+)", source)
    return (Path(named[1]), named[2]) if named else (Path(source), None)


def default_name(source: str) -> str:
    path, function = split_source(source)
    return path.stem if function is None else f"{path.stem}:{function}"


def load_bot(source: str) -> BotFunction:
    """Runs the file afresh, and gives the function named, or `choose`, or else its only public function."""
    path, name = split_source(source)
    module = _run_file(path)
    own = [
        found
        for found, value in vars(module).items()
        if inspect.isfunction(value) and value.__module__ == module.__name__ and not found.startswith("_")
    ]
    name = name or (own[0] if len(own) == 1 and not hasattr(module, USUAL_NAME) else USUAL_NAME)
    function: BotFunction | None = getattr(module, name, None)
    if not callable(function):
        others = f" Pick one with {path}:NAME; it has {', '.join(own)}." if own else ""
        raise BadBot(f"{path} has no function `{name}(state)`.{others}")
    try:
        inspect.signature(function).bind({})
    except TypeError:
        raise BadBot(f"`{name}` in {path} must take one argument, the state.") from None
    except ValueError:
        pass  # Compiled code may have no signature to check.
    return function


def _run_file(path: Path) -> ModuleType:
    whole = path.absolute()
    try:
        code = compile(whole.read_bytes(), whole, "exec", dont_inherit=True)
    except OSError as error:
        raise BadBot(f"{path} cannot be read: {error.strerror}.") from None
    except (SyntaxError, ValueError) as error:
        raise BadBot(f"{path} is not valid Python: {error}") from None
    # As with `python file.py`, it can import the modules beside it.
    if str(whole.parent) not in sys.path:
        sys.path.insert(0, str(whole.parent))
    module = ModuleType(f"cardhall_bot_{sha256(bytes(whole)).hexdigest()[:12]}")
    module.__file__ = str(whole)
    sys.modules[module.__name__] = module
    try:
        exec(code, vars(module))
    except (Exception, SystemExit) as error:
        raise BadBot(f"{path} failed to load: it {raised(error)}") from error
    return module
