"""A record laid out for the replay viewer, which holds no rules; and a new room from a position in one."""

from collections.abc import AsyncIterator, Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict, cast

import msgspec
from msgspec import Raw
from msgspec.structs import asdict

from cardhall.engine import Registry, plain
from cardhall.engine.entries import Creation, Step
from cardhall.engine.fold import Applied
from cardhall.engine.layouts import layout_for, with_log_line
from cardhall.engine.record_costs import check_values, too_long_to_view
from cardhall.engine.record_files import Record, reading
from cardhall.engine.records import replaying
from cardhall.engine.table import Table
from cardhall.engine.views import play_fields, room_fields, viewer_fields, whole_state
from cardhall.pacer import Pacer
from cardhall.protocol import limits
from cardhall.protocol.encodings import JSON
from cardhall.protocol.errors import BadRequest, TooLarge
from cardhall.protocol.messages import Player, described_as
from cardhall.protocol.states import RoomState, SentEvent

_LATEST_START_MS = 2**52
"""A room counts on from the record's game time, and an entry's must stay under 2^53."""

Viewer = int | Literal["spectator"]
"""For whom the layouts are made."""


class ReplayFrame(TypedDict):
    """An entry's event, the fields of the state that it changes, and each seat's `private` and score."""

    event: SentEvent
    fields: Annotated[dict[str, Any], described_as("StateChanges")]
    private: list[Any] | None
    scores: Sequence[int | float] | None
    layout: NotRequired[dict[str, Any]]


class Replay(TypedDict):
    """A spectator's state at `seq` 0, and a frame for each entry."""

    state: RoomState
    frames: list[ReplayFrame]
    record: NotRequired[Record]


_read_step = msgspec.json.Decoder(Step).decode


async def _positions(
    record: Record, games: Registry, pacer: Pacer
) -> AsyncIterator[tuple[Table, Applied | None]]:
    async for position in pacer.over(replaying(record, games)):
        if position:
            yield position[0], position[2]


async def read_upload(data: bytes, pacer: Pacer) -> Record:
    await pacer.turn()
    check_values(data, limits.RECORD_VALUES)
    [record] = [record async for record in pacer.over(reading(data)) if record]
    return record


async def record_json(record: Record, pacer: Pacer) -> bytes:
    parts = asdict(record)
    for name in ("shuffles", "entries"):
        parts[name] = [Raw(JSON.encode(part)) async for part in pacer.over(parts[name])]
    await pacer.turn()
    return JSON.encode(parts)


async def frames_of(
    games: Registry, record: Record, pacer: Pacer, echo: bool = False, viewer: Viewer | None = None
) -> bytes:
    """With `echo` the reply holds the record too, so that the page need not read an uploaded file itself."""
    state, frames, size, drawn = Raw(), [], 0, dict[str, Any]()
    if isinstance(viewer, int) and viewer >= len(record.seats):
        raise BadRequest(f"There is no seat {viewer} in this game.")
    async for table, applied in _positions(record, games, pacer):
        with table.guard():
            if applied is None:
                state = Raw(JSON.encode(whole_state(table, None)))
                continue
            frame = _frame(table, applied)
            if viewer is not None and table.rules.has_layout:
                before, drawn = drawn, layout_for(table, None if viewer == "spectator" else viewer) or {}
                frame["layout"] = _changes(before, drawn)
                frame["event"] = with_log_line(table.rules, plain(applied.event))
            frames.append(Raw(JSON.encode(frame)))
        size += len(frames[-1])
        if size > limits.REPLAY_BYTES:
            raise too_long_to_view()
    replay: Replay = {"state": cast(RoomState, state), "frames": cast(list[ReplayFrame], frames)}
    if echo:
        replay["record"] = cast(Record, Raw(await record_json(record, pacer)))
    await pacer.turn()
    return JSON.encode(replay)


def _changes(before: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    """Nobody moves in a replay, so it has no gestures."""
    changed = [part for part in before | now if before.get(part) != now.get(part)]
    return {part: now.get(part) for part in changed if part not in ("gestures", "hints")}


def _frame(table: Table, applied: Applied) -> ReplayFrame:
    rules, seats = table.rules, range(len(table.seating.seats))
    return {
        "event": applied.event,
        "fields": {**play_fields(table)}
        if applied.change == "play"
        else {**play_fields(table), **room_fields(table), "commands": viewer_fields(table, None)["commands"]},
        "private": [rules.private(table.play.state, seat) for seat in seats] if table.play.dealt else None,
        "scores": rules.scores(table.play.state) if table.play.dealt else None,
    }


async def plan_play_on(record: Record, seq: int, games: Registry, host: Player, pacer: Pacer) -> Creation:
    """A room, as yet without a code, that starts where the record was after that entry."""
    async for table, _ in _positions(record, games, pacer):
        if table.seq == seq:
            if not table.play.dealt or table.play.outcome:
                raise BadRequest("Choose a moment after the deal and before the end.")
            if table.t > _LATEST_START_MS:
                raise BadRequest("The record's game time is too late to play on from.")
            if len(table.play.script) > limits.OPENING_STEPS:
                raise TooLarge(
                    f"A room can play on only from the first {limits.OPENING_STEPS} moves of a game."
                )
            opening = [_read_step(JSON.encode(step)) async for step in pacer.over(table.play.script)]
            return Creation(
                room="",
                game=table.creation.game,
                rules_version=table.creation.rules_version,
                seats=len(table.seating.seats),
                options=plain(table.play.options),
                seed=table.creation.seed,
                seed_chosen=True,
                host=host,
                opening=opening,
            )
    raise BadRequest(f"The record has no entry {seq}.")
