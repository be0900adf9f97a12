"""The record of a finished game: making one, and checking it by playing it again."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

import msgspec
from msgspec.structs import replace

from cardhall.engine.entries import Entry
from cardhall.engine.fold import Applied, apply, table_from
from cardhall.engine.record_costs import Allowance, check_opening
from cardhall.engine.record_files import Record
from cardhall.engine.registry import Registry
from cardhall.engine.table import Table
from cardhall.engine.values import Event
from cardhall.protocol.errors import BadRecord, Refusal


def make_record(table: Table, entries: Sequence[Entry]) -> Record:
    """The record of `table`, which is the fold of `entries`."""
    last = table.seq if table.completed_at_seq is None else table.completed_at_seq
    return Record(
        format="cardhall.record",
        version=1,
        game=table.creation.game,
        rules_version=table.creation.rules_version,
        options=table.creation.options,
        seats=list(table.seating.seats),
        seed=table.creation.seed,
        commitment=table.commitment,
        shuffles=table.play.rng.history[: len(table.shuffled_at)],
        shuffled_at=list(table.shuffled_at),
        entries=list(map(_without_private_parts, entries[: last + 1])),
        outcome=table.outcome,
    )


def _without_private_parts(entry: Entry) -> Entry:
    if entry.app_data is not None:
        return replace(entry, app_data=None)
    return replace(entry, command={"type": "chat"}) if entry.command["type"] == "chat" else entry


def replay(
    record: Record,
    games: Registry,
    watch: Callable[[Table, Entry, Event], None] | None = None,
    finished: bool = True,
) -> Table:
    """Plays a record again, calling `watch` after each entry. Raises `BadRecord` unless all of it agrees."""
    for table, entry, applied in filter(None, replaying(record, games, finished, bounded=False)):
        if watch and applied:
            watch(table, entry, applied.event)
    return table


def replaying(
    record: Record, games: Registry, finished: bool = True, bounded: bool = True
) -> Iterator[tuple[Table, Entry, Applied | None] | None]:
    """`replay`, an entry at a time. The creation comes first, with nothing applied, after a None
    for each step of its opening.

    Unless `bounded` is turned off, a record that asks for too much work is refused as `too_large`.
    """
    table = _open(record, games)
    allowance = Allowance(table.creation) if bounded else None
    try:
        for _ in table.play_opening():
            yield None
    except (Exception, SystemExit) as error:
        raise BadRecord(
            f"Entry 0 has an opening that makes the rules of {record.game} raise {error!r}"
        ) from error
    yield table, record.entries[0], None
    used_ids: set[tuple[str, str | None]] = set()
    for number, entry in enumerate(record.entries[1:], start=1):
        if table.outcome:
            raise BadRecord(f"Entry {number} comes after the end of the game.")
        if entry.player is not None:
            if (entry.player, entry.id) in used_ids:
                raise BadRecord(f"Entry {number} repeats a request id, so a room would not have applied it.")
            used_ids.add((entry.player, entry.id))
        checked = len(table.shuffled_at)
        try:
            applied = apply(table, entry)
        except Refusal as refusal:
            raise BadRecord(f"Entry {number} is refused ({refusal.code}): {refusal.message}") from None
        except (Exception, SystemExit) as error:
            raise BadRecord(f"Entry {number} makes the rules of {record.game} raise {error!r}") from error
        if allowance:
            allowance.note(table)
        for shuffle in range(checked, len(table.shuffled_at)):
            if record.shuffles[shuffle : shuffle + 1] != [table.play.rng.history[shuffle]]:
                raise BadRecord(
                    f"Shuffle {shuffle}, at entry {number}, is not what the seed and entropy give."
                )
        yield table, entry, applied
    _check_ending(record, table, finished)


def _open(record: Record, games: Registry) -> Table:
    if not record.entries:
        raise BadRecord("Entry 0, the creation, is missing.")
    try:
        table = table_from(games, record.entries[0])
        check_opening(table.creation)
    except Refusal as refusal:
        raise BadRecord(f"Entry 0 is refused ({refusal.code}): {refusal.message}") from None
    except (Exception, SystemExit) as error:
        raise BadRecord(f"Entry 0 makes the rules of {record.game} raise {error!r}") from error
    if record.commitment != table.commitment or (table.commitment and record.seed != table.creation.seed):
        raise BadRecord("The commitment does not agree with the seed.")
    for field in ("game", "rules_version", "options", "seed"):
        if getattr(record, field) != getattr(table.creation, field):
            raise BadRecord(f"Entry 0 disagrees with the record's `{field}`.")
    return table


def _check_ending(record: Record, table: Table, finished: bool) -> None:
    if finished and not table.outcome:
        raise BadRecord(f"The outcome is not reached: the game is still open after entry {table.seq}.")
    if len(record.shuffles) != len(table.shuffled_at):
        raise BadRecord(f"Shuffle {len(table.shuffled_at)} is in the record, but never happens.")
    if record.shuffled_at not in (None, table.shuffled_at):
        raise BadRecord(f"The shuffles happen at entries {table.shuffled_at}, not as `shuffled_at` says.")
    if record.outcome != table.outcome:
        raise BadRecord(
            f"The outcome differs: the entries give {msgspec.json.encode(table.outcome).decode()}."
        )
    for seat, (recorded, replayed) in enumerate(zip_longest(record.seats, table.seating.seats)):
        if recorded != replayed:
            raise BadRecord(f"The record's `seats` disagree with its entries at seat {seat}.")
