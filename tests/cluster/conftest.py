"""One throwaway PostgreSQL and one Redis, for every test that does not stop them."""

import pytest

from tests.support.services import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running
