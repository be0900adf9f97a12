"""The text of a file, however an editor or a spreadsheet saved it."""

import json


def saved_text(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark; failing those, Windows' Western page."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.removeprefix(b"\xef\xbb\xbf").decode("cp1252", errors="replace")
    return text.lstrip("\ufeff")
