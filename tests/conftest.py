"""Settings for the whole suite."""

import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# The same examples on every run, and no deadline for a busy machine to miss.
settings.register_profile(
    "suite", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("suite")

# A shell starts a background job with Ctrl-C ignored, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def v1_records():
    """The folder of version 1 records, which every later release must still read."""
    return Path(__file__).parent / "fixtures" / "v1"


def pytest_collection_modifyitems(items):
    # A long test that started last would keep the other workers waiting.
    items.sort(key=lambda item: item.path.parent.name not in ("journeys", "site"))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nCI may skip nothing, so the skipped tests fail the run.", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
