"""The command line: one module a command."""


def main() -> None:
    try:
        # Imported here, so that a Ctrl-C during the imports is as quiet as a later one.
        from cardhall.cli.commands import run

        run()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
