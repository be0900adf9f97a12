"""A thinking process. It is sent only what one seat sees, and ends when the server's pipe closes."""

import os
import pickle
import signal
import struct
import sys
import traceback
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from cardhall.bots.levels import bot_for
from cardhall.engine import AnyRules, Refusal, SeatState, find_rules, plain

HEADER = struct.Struct(">I")


class Address(NamedTuple):
    """Where another process finds a game's rules."""

    module: str
    file: str | None
    name: str


class Task(NamedTuple):
    rules: Address
    seen: SeatState
    seed: int | None
    """For a move; None asks for a hint."""


def address_of(rules: AnyRules) -> Address:
    kind = type(rules)
    return Address(
        kind.__module__, getattr(sys.modules.get(kind.__module__), "__file__", None), kind.__name__
    )


def rules_at(address: Address) -> AnyRules:
    try:
        module = import_module(address.module)
    except ImportError:
        if address.file is None:
            raise
        module = sys.modules[type(find_rules(Path(address.file))).__module__]
    return find_rules(getattr(module, address.name))


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A `print` in a game must not get into the pipe.
    with suppress(BrokenPipeError):
        while header := questions.read(HEADER.size):
            answer = pickle.dumps(_think(pickle.loads(questions.read(*HEADER.unpack(header)))))
            answers.write(HEADER.pack(len(answer)) + answer)
            answers.flush()


def _think(task: Task) -> Any:
    try:
        rules = rules_at(task.rules)
        if task.seed is None:
            return plain(rules.hint(task.seen))
        return plain(bot_for(rules, "hard")(task.seen, Random(task.seed)))
    except Refusal as refusal:
        return Refusal(refusal.code, refusal.message)
    except Exception:
        return RuntimeError(traceback.format_exc())
