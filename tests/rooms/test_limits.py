import asyncio

import pytest

from cardhall.engine import Refusal
from cardhall.protocol.limits import Limits, Rate
from cardhall.testing import LocalRoom
from tests.support.toy_games import Tally, add, code_of

DAY_MS = 86_400_000


def limited(seats=2, **limits):
    return LocalRoom(Tally, seats, hall={"limits": Limits(**limits)}, public=True)


async def test_chat_past_its_rate_is_refused_for_now_but_a_resend_still_gets_its_result():
    async with limited(chat=Rate(2, 1)) as room:
        codes = [code_of(await room.send("North", "chat", text="hi", id=key)) for key in "abca"]
        assert codes == [None, None, "rate_limited", None]
        await room.advance(1000)
        assert code_of(await room.send("North", "chat", text="hi", id="c")) is None


async def test_a_flood_of_refused_commands_never_costs_a_legal_move():
    async with limited(refusals=Rate(2, 1)) as room:
        await room.start()
        codes = [code_of(await room.move("North", add(9))) for _ in range(3)]
        assert codes == ["illegal_move", "illegal_move", "rate_limited"]
        assert code_of(await room.move("North", add())) is None


async def test_a_crowd_cannot_keep_a_player_out_and_a_player_has_only_so_many_tabs():
    async with limited(sockets_a_room=2, sockets_a_player=2) as room:
        await room.start()
        for name in (None, None, "East", "East"):
            await room.watch(name)
        for name, code in ((None, "room_full"), ("West", "room_full"), ("East", "rate_limited")):
            with pytest.raises(Refusal) as refused:
                await room.watch(name)
            assert refused.value.code == code


async def test_idle_rooms_make_way_for_new_ones_and_watched_ones_do_not():
    async with limited(rooms_loaded=10) as room:
        host, rooms = room.player("North"), room.hall.lobby.rooms
        for _ in range(40):
            room.clock.jump(200)
            await room.hall.create_room(host, "tally", 2)
            await asyncio.sleep(0)
            assert len(rooms.loaded) <= 11
        with pytest.raises(Refusal, match="as many rooms"):
            for _ in range(40):
                room.clock.jump(200)
                room.code = (await room.hall.create_room(host, "tally", 2))["room"]
                await room.watch()


@pytest.mark.parametrize(("finished_days", "kept"), [(None, {"playing", "finished"}), (30, {"playing"})])
async def test_rooms_that_never_started_expire_and_finished_ones_only_if_the_operator_says(
    finished_days, kept
):
    async with limited(finished_days=finished_days) as room:
        codes = {}
        for kind in ("unstarted", "playing", "finished", "watched"):
            room.code = codes[kind] = (await room.hall.create_room(room.player("North"), "tally", 2))["room"]
            await (room.start() if kind in ("playing", "finished") else room.send("North", "join"))
            if kind == "finished":
                await room.send("North", "resign")
        await room.restart(down_ms=31 * DAY_MS)
        await room.watch()
        await room.hall.lobby.upkeep.delete_expired()

        journal = room.hall.lobby.services.journal
        assert {kind for kind, code in codes.items() if await journal.read(code)} == kept | {"watched"}
        assert len((await room.hall.lobby.list_rooms("p_North", None))["rooms"]) == len(kept) + 1


async def test_expiry_runs_by_itself_and_spares_a_room_from_yesterday():
    async with limited() as room:
        for days, listed in ((1, 1), (1.1, 0)):
            await room.restart(down_ms=int(days * DAY_MS))
            await asyncio.sleep(0)
            await room.advance(600_000)
            for _ in range(8):  # The journal works in order, so each read waits for a step of the sweep.
                rooms = (await room.hall.lobby.list_rooms(None, None))["rooms"]
            assert len(rooms) == listed


async def test_rematches_are_no_way_round_the_limit_on_new_rooms():
    async with limited(rematches=Rate(2, 1)) as room:
        for _ in range(2):
            await room.send("North", "abort")
            room.code = (await room.send("North", "rematch"))["next_room"]
        await room.send("North", "abort")
        assert code_of(await room.send("North", "rematch")) == "rate_limited"
        assert (await room.state())["next_room"] is None
