"""A tournament on two nodes, one of which is killed."""

import pytest

from tests.tournaments.killing import play_through_a_kill

pytest.importorskip("asyncpg", reason="the `cluster` extra is not installed")

from tests.cluster.nodes import Cluster


async def test_bots_on_both_nodes_play_a_swiss_through_a_kill(postgres, redis, tmp_path):
    with Cluster(tmp_path, postgres.new_database(), redis.url, size=2) as cluster:
        urls = [node.url for node in cluster.nodes]
        await play_through_a_kill(urls, cluster.nodes[0].restart, tmp_path, bots=4, rounds=2)
    assert "Traceback" not in cluster.log()
    assert len(await cluster.sql("SELECT 1 FROM rooms")) == 4
