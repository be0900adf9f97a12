"""A short, seeded run of each target. `python -m tests.fuzz` runs them guided by coverage."""

import json

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.protocol.encodings import JSON, MSGPACK
from tests.fuzz import targets
from tests.fuzz.mutation import mutated

SHEET = "".join(targets.SHEET.standard_csv().splitlines(keepends=True)[:4]).encode()
SPLINTERS = st.binary(max_size=4) | st.sampled_from(
    [
        b'"',
        b",",
        b";",
        b"\r",
        b"\n",
        b"sep=",
        b"\xff\xfe",
        b"1e99",
        b"\xed\xa0\x80",
        b"\xc1",
        b"\xd6\xff\0\0\0\0",
    ]
)


@st.composite
def spliced(draw, originals):
    data = draw(originals)
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(data)))
        data = data[:start] + draw(SPLINTERS) + data[start + draw(st.integers(0, 4)) :]
    return data


def damaged(documents):
    return st.builds(mutated, st.sampled_from(documents), st.randoms(use_true_random=True))


def as_json(document):
    return json.dumps(document).encode()


def as_msgpack(document):
    return msgpack.packb(document, unicode_errors="surrogatepass", default=lambda huge: 2**64 - 1)


@pytest.fixture(scope="module")
async def rooms():
    async with targets.Rooms() as running:
        yield running


@settings(max_examples=200)
@given(data=spliced(damaged(targets.COMMANDS).map(as_json)))
async def test_any_json_frame_is_answered(rooms, data):
    await rooms.feed(data, JSON)


@settings(max_examples=200)
@given(data=spliced(damaged(targets.COMMANDS).map(as_msgpack)))
async def test_any_msgpack_frame_is_answered(rooms, data):
    await rooms.feed(data, MSGPACK)


@settings(max_examples=100)
@given(data=damaged(targets.RECORDS).map(as_json) | spliced(st.sampled_from(targets.RECORDS).map(as_json)))
async def test_any_record_is_replayed_or_refused(data):
    await targets.feed_record(data)


@settings(max_examples=300)
@given(data=spliced(st.sampled_from([SHEET, SHEET.replace(b",", b" "), SHEET.decode().encode("utf-16")])))
def test_any_sheet_is_refused_or_gives_cards_that_can_be_dealt(data):
    targets.feed_sheet(data)
