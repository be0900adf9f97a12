"""Keeping text in a CSV file from being run as a formula."""

_BEGINS_A_FORMULA = tuple("=+-@\t\r\n\uff1d\uff0b\uff0d\uff20")


def inert(text: str) -> str:
    """A spreadsheet may split cells at semicolons, so each part is guarded."""
    parts = text.split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_BEGINS_A_FORMULA) else part for part in parts)
