"""The command line: one module a command."""

import gc


def main() -> None:
    gc.set_threshold(50_000)  # Imports make many objects and no garbage, so commands start sooner.
    try:
        # Imported here, so that a Ctrl-C during the imports is as quiet as a later one.
        from cardhall.cli.commands import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
