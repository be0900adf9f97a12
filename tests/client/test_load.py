import anyio
import pytest

from cardhall.client import JSON, MSGPACK, Client, ClientError, Refusal
from cardhall.client.load import Workload, generate_load, percentile
from tests.client.proxy import Proxy
from tests.support.server import Server


@pytest.mark.parametrize(("encoding", "moves_per_s"), [(JSON, None), (MSGPACK, None), (MSGPACK, 500)])
async def test_rooms_play_to_the_end_and_are_replaced(server, encoding, moves_per_s):
    workload = Workload(
        "gems", rooms=2, spectators=1, options={"target": 1}, encoding=encoding, moves_per_s=moves_per_s
    )
    async with generate_load(server.url, workload) as tally:
        while tally.games <= workload.rooms:
            await anyio.sleep(0.02)

    assert tally.moves >= tally.games * workload.seats


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("high-card", {}),
        ("duel", {}),
        ("crazy-eights", {}),
        ("gem-rush", {"take_cooldown_ms": 5, "time_limit_s": 0.3}),
    ],
)
async def test_any_game_plays_whether_seats_take_turns_or_timers_cut_in(server, game, options):
    async with generate_load(server.url, Workload(game, rooms=1, seats=2, options=options)) as tally:
        while not (tally.games and tally.moves):
            await anyio.sleep(0.02)

    async with Client(server.url) as client:
        assert (await client.state(tally.first_rooms[0]))["status"] == "completed"


async def test_the_block_begins_with_every_room_dealt_and_at_no_rate_they_stay_so(server):
    workload = Workload("gems", rooms=20, seats=2, moves_per_s=0)
    async with generate_load(server.url, workload) as tally, Client(server.url) as client:
        states = [await client.state(room) for room in tally.first_rooms]

    assert [(state["status"], state["seq"]) for state in states] == [("in_progress", 2)] * 20
    assert len({seat["player"] for state in states for seat in state["seats"]}) == 40


async def test_a_rooms_seats_are_spread_over_the_nodes(server):
    async with Proxy(server.port) as second_node:
        with pytest.raises(ClientError, match="closed a socket"):
            urls = [server.url, second_node.url]
            async with generate_load(urls, Workload("gems", rooms=1), made_at=server.url):
                second_node.cut()
                await anyio.sleep_forever()


async def test_a_refused_move_ends_the_load_rather_than_counting(server):
    with pytest.raises(Refusal) as refused:
        async with generate_load(server.url, Workload("gems", rooms=1, choose=lambda _: {"type": "pass"})):
            await anyio.sleep_forever()
    assert refused.value.code == "illegal_move"


async def test_so_does_a_server_that_dies(tmp_path):
    with Server(tmp_path) as server, pytest.raises(ClientError):
        async with generate_load(server.url, Workload("gems", rooms=2)):
            server.kill()
            await anyio.sleep_forever()


def test_a_percentile_is_the_value_with_that_share_below_it():
    assert [percentile(list(range(200)), percent) for percent in (50, 99, 100)] == [100, 198, 199]


async def test_a_close_frame_ends_the_load_with_its_code(tmp_path):
    with Server(tmp_path) as server, pytest.raises(ClientError, match="with code 1012"):
        async with generate_load(server.url, Workload("gems", rooms=1, moves_per_s=0)):
            await anyio.to_thread.run_sync(server.stop)
            await anyio.sleep_forever()
