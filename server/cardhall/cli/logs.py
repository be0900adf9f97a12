"""The server's log: one JSON object a line, or plain text for a person at a terminal."""

import json
import logging
import sys
from datetime import UTC, datetime
from enum import StrEnum

from cardhall.cli.output import printable

_FIELDS = ("room", "seq", "game")


class LogLevel(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **{field: getattr(record, field) for field in _FIELDS if hasattr(record, field)},
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


class _Text(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        return printable(super().formatMessage(record))


def set_up_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        _Text("%(asctime)s %(levelname)s %(message)s") if sys.stderr.isatty() else _JsonLines()
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler])


def set_log_level(level: LogLevel) -> None:
    # Ours alone: below WARNING, uvicorn logs each URL and websockets each frame.
    logging.getLogger("cardhall").setLevel(level.upper())
