"""Every record kept here must replay for ever: a failure means that a change has broken stored rooms."""

import json
from pathlib import Path

import pytest

from cardhall.testing import replay_in_room

RECORDS = sorted(Path(__file__).parent.glob("*.json"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
async def test_a_kept_record_replays_through_a_real_room(path):
    record = json.loads(path.read_text())
    north = await replay_in_room(path, viewer="p_North")
    assert north.state["outcome"] == record["outcome"]
    assert [event["seq"] for event in north.events] == list(range(1, len(record["entries"])))
