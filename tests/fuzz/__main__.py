"""Coverage-guided fuzzing, with atheris: `python -m tests.fuzz TARGET -max_total_time=40`.

TARGET is json, msgpack, record or sheet. The other arguments are libFuzzer's.
"""

import json
import random
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris
from anyio.from_thread import start_blocking_portal

with atheris.instrument_imports(include=["cardhall"]):
    from cardhall.protocol.encodings import JSON, MSGPACK
    from tests.fuzz import targets
    from tests.fuzz.mutation import mutated


def mutate_document(data, most, seed):
    """Bytes changed at random are seldom JSON, so most changes are made to the values instead."""
    rng = random.Random(seed)
    if rng.random() < 0.7:
        with suppress(ValueError, RecursionError):
            return json.dumps(mutated(json.loads(data), rng)).encode()[:most]
    return atheris.Mutate(data, most)


def main(name, *flags):
    with ExitStack() as stack:
        portal = stack.enter_context(start_blocking_portal())
        if name == "sheet":
            lines = targets.SHEET.standard_csv().splitlines(keepends=True)
            text = "".join(lines[:3])
            seeds = [
                text.encode(),
                text.encode("utf-16"),
                b'sep=;\n"A\nset"\n' + text.replace(",", ";").encode(),
            ]
            feed = targets.feed_sheet
        elif name == "record":
            seeds = [JSON.encode(record) for record in targets.RECORDS]

            def feed(data):
                portal.call(targets.feed_record, data)
        else:
            encoding = {"json": JSON, "msgpack": MSGPACK}[name]
            seeds = [encoding.encode(command) for command in targets.COMMANDS]
            rooms = stack.enter_context(portal.wrap_async_context_manager(targets.Rooms()))

            def feed(data):
                portal.call(rooms.feed, data, encoding)

        corpus = Path(stack.enter_context(TemporaryDirectory()))
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)
        mutator = {"custom_mutator": mutate_document} if name in ("json", "record") else {}
        atheris.Setup([sys.argv[0], str(corpus), "-timeout=10", *flags], feed, **mutator)
        atheris.Fuzz()


main(*sys.argv[1:])
