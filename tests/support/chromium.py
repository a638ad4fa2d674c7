"""The Chromium that the tests of a folder share. Its conftest imports the fixture and the hook."""

from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from harness.browser import launch_chromium, watch_for_faults

PATIENCE_MS = 60_000  # Only a failing test waits this long.

# Optimising Python's WebAssembly would double the cost of each start. Its journey still does so.
_FLAGS = ["--js-flags=--liftoff-only"]
_TESTS = Path(__file__).parents[1]

expect.set_options(timeout=PATIENCE_MS)
_running = ExitStack()


@cache
def _chromium():
    _running.callback(_chromium.cache_clear)
    playwright = _running.enter_context(sync_playwright())
    return _running.enter_context(launch_chromium(playwright, flags=_FLAGS))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    # Playwright occupies this thread's event loop, so it must be gone before an async test runs.
    try:
        return (yield)
    finally:
        if nextitem is None or _folder(nextitem) != _folder(item):
            _running.close()


def _folder(item):
    return item.path.relative_to(_TESTS).parts[0]


@pytest.fixture
def new_profile(request):
    """Makes a new profile. Any error or missing text on its pages fails the test.

    Motion is slow to draw with no graphics card, so it is off unless the test is marked `motion`.
    """
    motion = "no-preference" if request.node.get_closest_marker("motion") else "reduce"
    contexts = []

    def new_profile(size, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = _chromium().new_context(viewport=viewport, reduced_motion=motion, **options)
        context.set_default_timeout(PATIENCE_MS)
        contexts.append((context, watch_for_faults(context)))
        return context

    yield new_profile
    for context, _ in contexts:
        context.close()
    faults = [fault for _, found in contexts for fault in found]
    assert not faults, "\n".join(faults)
