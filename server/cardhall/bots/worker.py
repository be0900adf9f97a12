"""A thinking process. It is sent one seat's view or a record, and ends when the server's pipe closes."""

import faulthandler
import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from random import Random
from threading import Thread
from typing import Any, BinaryIO, NamedTuple

from cardhall.bots.levels import bot_for
from cardhall.bots.review import reviewing
from cardhall.engine import AnyRules, Refusal, Registry, SeatState, find_rules, plain
from cardhall.engine.record_files import Record
from cardhall.plugins import module_at
from cardhall.protocol.messages import Level

HEADER = struct.Struct(">I")
_LAST_RESORT_S = 30


class Address(NamedTuple):
    """Where another process finds a game's rules."""

    module: str
    file: str | None
    name: str


class MoveWanted(NamedTuple):
    level: Level
    seen: SeatState
    seed: int


class HintWanted(NamedTuple):
    seen: SeatState


class Task(NamedTuple):
    rules: Address
    wanted: MoveWanted | HintWanted | Record
    """A record is for review."""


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
        module = module_at(Path(address.file).resolve())
    return find_rules(getattr(module, address.name))


def serve(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    questions, answers = take_pipes()
    tasks: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(questions, tasks), daemon=True).start()

    def send(answer: Any) -> None:
        data = pickle.dumps(answer)
        answers.write(HEADER.pack(len(data)) + data)
        answers.flush()

    with suppress(BrokenPipeError):
        send("ready")
        while True:
            task = pickle.loads(tasks.get())
            # A bot stuck inside one C call stops `_listen` too. This watchdog needs no interpreter lock.
            faulthandler.dump_traceback_later(_LAST_RESORT_S, exit=True)
            for answer in _think(task):
                send(answer)
                faulthandler.dump_traceback_later(_LAST_RESORT_S, exit=True)
            faulthandler.cancel_dump_traceback_later()


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the parent's pipes aside, so that nothing that a game or bot prints or reads disturbs them."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return pipes


def _listen(questions: BinaryIO, tasks: SimpleQueue[bytes]) -> None:
    """Ends the process as soon as the server has gone, even in mid-thought."""
    try:
        while header := questions.read(HEADER.size):
            tasks.put(questions.read(*HEADER.unpack(header)))
    finally:
        os._exit(0)


def _think(task: Task) -> Iterator[Any]:
    """The answer, after any news of progress."""
    try:
        rules = rules_at(task.rules)
        match task.wanted:
            case MoveWanted(level, seen, seed):
                yield plain(bot_for(rules, level)(seen, Random(seed)))
            case HintWanted(seen):
                yield plain(rules.hint(seen) or {"moves": [bot_for(rules, "hard")(seen, Random(0))]})
            case record:
                yield from reviewing(record, Registry([rules]))
    except Refusal as refusal:
        yield refusal.error.as_refusal()
    except Exception:
        yield RuntimeError(traceback.format_exc())
