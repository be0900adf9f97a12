"""An embedder's own data on a room. It is stored in entry 0, and left out of all that shows entries."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from cardhall.protocol import limits
from cardhall.protocol.errors import BadRequest, NoSuchRoom, TooLarge
from cardhall.storage import Journal


class Origin(NamedTuple):
    """What a room was made with, and its line in the lists does not show."""

    data: Any
    matched: bool


class _Creation(Struct):
    quick: bool = False


class _First(Struct):
    command: _Creation
    app_data: bytes | None = None


def packed(data: object) -> bytes | None:
    """Refuses what would not come back as it was given."""
    if data is None:
        return None
    try:
        text = json.dumps(data, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode()
        if len(text) > limits.APP_DATA_BYTES:
            raise TooLarge(f"A room's `data` is at most {limits.APP_DATA_BYTES // limits.KIB} KiB as JSON.")
        if json.loads(text) != data:
            raise ValueError("keys must be text, and sequences lists")
    except (TypeError, ValueError, RecursionError) as error:
        raise BadRequest(f"A room's `data` must be plain JSON: {error}.") from None
    return text


async def origins_of(journal: Journal, codes: Sequence[str]) -> dict[str, Origin]:
    """Leaves out a room that is gone, or whose first entry cannot be read."""
    origins = {}
    for code, stored in (await journal.first_entries(codes)).items():
        try:
            first = msgspec.json.decode(stored, type=_First)
            origins[code] = Origin(first.app_data and json.loads(first.app_data), first.command.quick)
        except (msgspec.MsgspecError, ValueError):
            continue
    return origins


async def origin_of(journal: Journal, code: str) -> Origin:
    if origin := (await origins_of(journal, [code])).get(code):
        return origin
    raise NoSuchRoom(f"There is no room {code}.")
