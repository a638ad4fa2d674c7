"""The two homes, and people who reach them with browsers of one engine."""

import os
from contextlib import ExitStack

import pytest

from harness.server import Server
from harness.static_host import static_host
from scripts.site.build import site_files, write
from spitsplit.page.files import Files
from tests.journeys import engines
from tests.journeys.network import HOST, Network, watcher
from tests.journeys.visitor import Visitor
from tests.support.seeds import secret_from

TEMPO = 0.1


@pytest.fixture(params=engines.ENGINES)
def engine(request):
    if missing := engines.missing_programs(request.param):
        needs = " and ".join(missing)
        pytest.skip(f"{request.param} needs {needs}: run sh scripts/install-browsers.sh")
    return request.param


@pytest.fixture
def faults():
    """The errors on any page. One fails the journey."""
    found = []
    yield found
    assert not found, "\n".join(found)


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, tempo=TEMPO, args=["--limit", "requests=10000"]) as running:
        yield running
        assert running.log == ""


@pytest.fixture(scope="session")
def releases(tmp_path_factory):
    """Two builds of the site, whose pages report their errors. The second links to a server."""
    web = Files()
    web.by_path["watch.js"] = watcher(secret_from("alone"))
    script = b'<script src="{{static}}/watch.js"></script><script'
    web.by_path["index.html"] = web.by_path["index.html"].replace(b"<script", script, 1)
    folders = [tmp_path_factory.mktemp("site") for _ in range(2)]
    for folder, server in zip(folders, (None, f"http://{HOST}"), strict=True):
        write(folder, site_files(web, server=server, tempo=TEMPO, seed="tests"))
    return folders


@pytest.fixture
def site(releases, faults):
    with static_host(releases[0]) as host:
        host.posted = faults
        yield host


@pytest.fixture
def arrive(engine, faults):
    """Starts a person's own browser. A name gets the same deals in every engine.

    They reach a server over a home network. They reach the site at its loopback address, since a
    browser keeps a site for offline use only from there or from HTTPS.
    """
    with ExitStack() as running:

        def arrive(home, name, size, reduced_motion=False):
            network = Network(secret_from(name), faults)
            running.enter_context(network.leading_to(home.port))
            driver = running.enter_context(engines.start(engine, network.address, reduced_motion))
            driver.set_window_size(*size)
            folder = os.environ.get("SHOTS")
            shots = folder and f"{folder}/{engine}-{name}"
            url = f"http://{HOST}/" if isinstance(home, Server) else f"{home.url}#/"
            return Visitor(driver, url, faults, shots)

        yield arrive
