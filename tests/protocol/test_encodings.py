"""The two encodings, checked against decoders that the server does not use."""

import json
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardhall.protocol.encodings import JSON, MSGPACK
from cardhall.protocol.errors import Refusal
from cardhall.protocol.reading import fingerprint, read_message
from cardhall.rooms.requests import read_request

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.parametrize(("encoding", "decode"), [(JSON, json.loads), (MSGPACK, msgpack.unpackb)])
@pytest.mark.parametrize("sizes", [(1, 1), (15, 1), (16, 3), (2, 300)])
def test_merged_maps_decode_as_their_union(encoding, decode, sizes):
    first, second = ({f"{side}{n}": [n] for n in range(size)} for side, size in enumerate(sizes))
    assert decode(encoding.merge(encoding.encode(first), encoding.encode(second))) == first | second


@given(values)
def test_a_fingerprint_depends_on_content_alone(value):
    as_json = read_message(json.dumps({"b": value, "a": 1}, sort_keys=True), JSON)
    as_msgpack = read_message(msgpack.packb({"b": value, "a": 1}), MSGPACK)
    assert fingerprint(as_json) == fingerprint(as_msgpack) != fingerprint({"b": value, "a": True})


@pytest.mark.parametrize("encoding", [JSON, MSGPACK], ids=lambda encoding: encoding.name)
def test_a_command_with_any_one_byte_changed_raises_nothing_but_a_refusal(encoding):
    whole = encoding.encode({"id": "a", "type": "move", "seen": 1, "move": {"gems": {"B": [2]}}})
    read = 0
    for place in range(len(whole)):
        for byte in range(256):
            with suppress(Refusal):
                read_request(whole[:place] + bytes([byte]) + whole[place + 1 :], encoding, None, None)
                read += 1
    assert len(whole) < read < len(whole) * 256


def test_a_message_may_be_nested_32_deep_and_no_more():
    def nested(depth):
        return '{"field":' * depth + "1" + "}" * depth

    assert read_message(nested(32), JSON)
    with pytest.raises(Refusal, match="at most 32 deep"):
        read_message(nested(33), JSON)
