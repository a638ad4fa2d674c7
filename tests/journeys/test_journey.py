"""An evening's play in each engine, on plain HTTP and with delay."""

import pytest

from tests.journeys import steps
from tests.journeys.network import HOST


@pytest.mark.timeout(400)
def test_all_three_games_from_a_first_visit(arrive, server):
    # Motion is slow to draw in a large window. The guest has it, and so has the site's journey.
    host = arrive(server, "host", (1280, 800), reduced_motion=True)
    steps.play_alone(host)
    assert host.evaluate("() => isSecureContext") is False
    assert host.evaluate("() => matchMedia('(prefers-reduced-motion)').matches")

    guest = arrive(server, "guest", (390, 780))
    steps.spit_by_link(host, guest)
    steps.speed_by_code(host, guest)
    steps.review_the_result(guest)
    steps.errors_are_heard(guest)


@pytest.mark.parametrize("engine", ["webkit"], indirect=True)
def test_split_opens_on_every_first_visit(arrive, server):
    """With nothing cached, modules arrive in any order, and some orders have failed in WebKit."""
    visitor = arrive(server, "newcomer", (390, 780))
    for visit in range(6):
        visitor.base_url = f"http://visit{visit}.{HOST}/"  # A new origin has nothing cached.
        steps.open_split(visitor)
