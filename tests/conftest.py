"""What every test may use, and the rule that CI skips nothing."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "cardhall", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("cardhall")
gc.set_threshold(50_000)


def pytest_collection_finish():
    """Each worker holds every test and library, which a full collection would walk again and again."""
    gc.freeze()


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def soak():
    """`soak(small, large)` is `large` under `make soak`, and otherwise `small`."""
    return lambda small, large: large if os.environ.get("CARDHALL_SOAK") == "1" else small


@pytest.fixture
def server(tmp_path):
    """A running `cardhall serve` process with an empty database."""
    # Imported here so that tests of the rules alone do not load the server.
    from tests.support.server import Server

    with Server(tmp_path / "server") as running:
        yield running


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


def _fail_a_skip_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        _path, _line, reason = report.longrepr
        # CI can install any program, but not data that lives outside the repository.
        if not reason.removeprefix("Skipped: ").startswith("outside data:"):
            report.outcome = "failed"
            report.longrepr = f"In CI a skip is a failure. {reason}"
    return report
