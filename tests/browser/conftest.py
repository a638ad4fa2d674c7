"""A real Chromium and a real server for every test in this folder."""

from functools import partial

import pytest

from harness.browser import BLANK
from harness.server import Server
from spitsplit.server.http.identity import COOKIE
from tests.support.chromium import new_profile, pytest_runtest_teardown  # noqa: F401
from tests.support.seeds import entropy_script, next_secret


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by all tests. One that stops or restarts a server makes its own."""
    limits = ["--limit", "commands=10000", "--limit", "requests=10000"]
    with Server(tmp_path_factory.mktemp("data"), args=limits) as shared:
        yield shared


@pytest.fixture
def open_page(request, new_profile):  # noqa: F811
    """Opens a page as a new visitor. Any error or missing text on it fails the test."""

    def open_page(path="", size=(1280, 800), touch=False, locale="en", scheme="light", server=None):
        url = (server or request.getfixturevalue("server")).url
        context = new_profile(
            size, has_touch=touch, is_mobile=touch, locale=locale, color_scheme=scheme
        )
        # The secret decides the deals. To arrive with none, call `page.context.clear_cookies()`.
        secret = next_secret()
        context.add_init_script(entropy_script(secret))
        cookie = {"name": COOKIE, "value": secret, "httpOnly": True, "sameSite": "Lax"}
        context.add_cookies([{**cookie, "url": f"{url.rstrip('/')}/"}])
        page = context.new_page()
        page.goto(f"{url.rstrip('/')}/{path.lstrip('/')}")
        return page

    return open_page


@pytest.fixture
def visitor(open_page):
    """Makes a new visitor with a small window and nothing loaded yet, which is quick."""
    return partial(open_page, BLANK, size=(360, 640))
