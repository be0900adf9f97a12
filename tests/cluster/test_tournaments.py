"""Tournaments on PostgreSQL."""

import pytest

from cardhall import Hall
from tests.support.toy_games import Tally
from tests.tournaments.club import club_at, points, tables
from tests.tournaments.killing import play_through_a_kill

pytest.importorskip("asyncpg", reason="the `cluster` extra is not installed")

from tests.cluster.nodes import Cluster, until
from tests.cluster.test_migrate import copy


async def test_bots_on_both_nodes_play_a_swiss_through_a_kill(postgres, redis, tmp_path):
    with Cluster(tmp_path, postgres.new_database(), redis.url, size=2) as cluster:
        urls = [node.url for node in cluster.nodes]
        await play_through_a_kill(urls, cluster.nodes[0].restart, tmp_path, bots=4, rounds=2)
    assert "Traceback" not in cluster.log()
    assert len(await cluster.sql("SELECT 1 FROM rooms")) == 4


async def test_a_tournament_goes_on_after_it_is_migrated(postgres, tmp_path):
    async with club_at(tmp_path) as club:
        before = await club.play_round(await club.start("AB", rounds=2, title="Cup", id="made"))
    await copy(tmp_path / "club.db", url := postgres.new_database())
    async with Hall(url, [Tally]) as hall:
        assert (await hall.tournament(club.code))["pairings"] == before["pairings"]
        await hall.command_tournament(club.code, club.players["A"], {"type": "withdraw"})

        async def is_over():
            return (await hall.tournament(club.code))["status"] == "finished"

        await until(is_over)
        assert points(await hall.tournament(club.code)) == {"A": 1, "B": 1}
        assert (await hall.state(tables(before)[0]["room"]))["outcome"]["reason"] == "withdrawn"
        [listed] = (await hall.lobby.tournaments.list_for(club.players["B"].player, 2**62)).tournaments
        assert listed.title == "Cup"
