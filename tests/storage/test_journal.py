"""The contract that every journal keeps."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from cardhall.protocol.messages import Player
from cardhall.storage import Conflict, Listed, SqliteJournal, Write


@pytest.fixture
def unopened(tmp_path):
    return SqliteJournal(str(tmp_path / "hall.db"))


@pytest.fixture
async def journal(unopened):
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(unopened.running())
        yield unopened


def listed(summary=b"{}", public=False, members=(), wake=False):
    return Listed(summary, "not_started", public, members, wake)


def creation(room, request=None, **listing):
    return Write(room, 0, b"made", listed(room.encode(), **listing), request)


async def test_entries_and_players_are_there_after_reopening(unopened):
    async with unopened.running():
        await unopened.append(creation("A"))
        await unopened.append(Write("A", 1, b"\x00\xff"))
        await unopened.add_player(Player("p", "North", True), b"hash")
    async with unopened.running():
        assert await unopened.read("A") == [b"made", b"\x00\xff"]
        assert await unopened.read("B") == []
        assert await unopened.player_with_token(b"hash") == Player("p", "North", True)
        await unopened.append(Write("A", 2, b"next"))


async def test_a_new_name_keeps_the_token(journal):
    await journal.add_player(Player("p", "North"), b"hash")
    await journal.add_player(Player("p", "South"), None)
    assert await journal.player_with_token(b"hash") == await journal.player("p") == Player("p", "South")
    assert await journal.player_with_token(b"other") is None


@pytest.mark.parametrize("seq", [0, 2])
async def test_one_rooms_conflict_does_not_fail_the_others_in_its_batch(journal, seq):
    await asyncio.gather(journal.append(creation("A")), journal.append(creation("B")))
    wrong = creation("A") if seq == 0 else Write("A", seq, b"wrong")
    results = await asyncio.gather(
        journal.append(wrong), journal.append(Write("B", 1, b"right")), return_exceptions=True
    )
    assert [type(result) for result in results] == [Conflict, type(None)]
    assert (await journal.read("A"), await journal.read("B")) == ([b"made"], [b"made", b"right"])


async def test_writes_appended_together_are_all_or_none(journal):
    await asyncio.gather(journal.append(creation("A")), journal.append(creation("B")))
    with pytest.raises(Conflict):
        await journal.append(Write("A", 1, b"rematch"), creation("B"))
    assert await journal.read("A") == [b"made"]
    await journal.append(Write("A", 1, b"rematch"), creation("C"))
    assert await journal.read("C") == [b"made"]


async def test_a_request_makes_one_room_even_when_it_races_itself(journal):
    appends = [journal.append(creation(room, request=(b"key", b"body"))) for room in "AB"]
    results = await asyncio.gather(*appends, return_exceptions=True)
    assert [type(result) for result in results] == [type(None), Conflict]
    assert await journal.room_made_by(b"key") == ("A", b"body")
    with pytest.raises(Conflict):
        await journal.append(creation("C", request=(b"key", b"body")))


async def test_lists_follow_the_latest_listing_newest_first(journal):
    await journal.append(creation("A", public=True, members=["p"]))
    await journal.append(creation("B", members=["p"], wake=True))
    await journal.append(creation("C", public=True))
    await journal.append(Write("A", 1, b"left", listed(b"A2", public=True, members=["q"])))
    public = await journal.list_rooms(None, 2**62, 10)
    assert [summary for _, summary in public] == [b"C", b"A2"]
    assert await journal.list_rooms(None, public[0][0], 10) == public[1:]
    assert [summary for _, summary in await journal.list_rooms("p", 2**62, 10)] == [b"B"]
    assert await journal.rooms_to_wake() == ["B"]


async def test_many_rooms_keep_their_own_order(journal):
    async def fill(room):
        await journal.append(creation(room))
        for seq in range(1, 45):
            await journal.append(Write(room, seq, b"%s %d" % (room.encode(), seq)))

    await asyncio.gather(*(fill(f"R{number}") for number in range(250)))
    assert (await journal.read("R7"))[1:] == [b"R7 %d" % seq for seq in range(1, 45)]
