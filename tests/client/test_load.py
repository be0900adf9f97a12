import anyio
import pytest

from cardhall.client import JSON, MSGPACK, ClientError, Refusal
from cardhall.client.load import Workload, generate_load
from tests.support.server import Server


@pytest.mark.parametrize(("encoding", "moves_per_s"), [(JSON, None), (MSGPACK, None), (MSGPACK, 500)])
async def test_rooms_play_to_the_end_and_are_replaced(server, encoding, moves_per_s):
    workload = Workload("gems", rooms=2, options={"target": 1}, encoding=encoding, moves_per_s=moves_per_s)
    async with generate_load(server.url, workload) as tally:
        while tally.games <= workload.rooms:
            await anyio.sleep(0.02)

    assert tally.moves >= tally.games * workload.seats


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
