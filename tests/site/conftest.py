"""The built site on a plain static host, and a real Chromium to open it."""

import pytest

from harness.static_host import static_host
from scripts.site.build import build
from tests.support.chromium import new_profile, pytest_runtest_teardown  # noqa: F401


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Shared by all tests, so don't change its files."""
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


@pytest.fixture
def host(site_folder):
    with static_host(site_folder) as running:
        yield running


@pytest.fixture(scope="session")
def quick_folder(tmp_path_factory):
    """The site with short waits and fixed deals."""
    folder = tmp_path_factory.mktemp("quick-site")
    build(folder, tempo=0.1, seed="tests")
    return folder


@pytest.fixture
def quick_host(quick_folder):
    with static_host(quick_folder) as running:
        yield running


@pytest.fixture
def site_url(host):
    return host.url


@pytest.fixture
def new_device(new_profile):  # noqa: F811
    """Makes a blank page in a new profile. Any error or missing text on it fails the test."""

    def new_device(size=(360, 640), service_workers="block", locale="en", **options):
        profile = new_profile(size, service_workers=service_workers, locale=locale, **options)
        return profile.new_page()

    return new_device
