"""Every test of the journal's contract, on PostgreSQL."""

import pytest

from tests.storage.postgres_nodes import Node, emptied_database
from tests.storage.test_journal import *  # noqa: F403


@pytest.fixture
async def unopened(postgres):
    return Node(await emptied_database(postgres))
