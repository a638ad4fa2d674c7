import random

import pytest

from spitsplit.arena.links import Link, Route


def link(*args, **options):
    return Link(Route(*args, **options), random.Random(1))


@pytest.mark.parametrize("direction", ["up", "down"])
def test_jitter_varies_each_leg_either_way(direction):
    send = getattr(link(200, 0.2), direction)
    legs = [send(now) - now for now in range(0, 500_000, 1000)]
    assert 80 <= min(legs) < 82
    assert 118 < max(legs) < 120.01


@pytest.mark.parametrize("direction", ["up", "down"])
def test_messages_never_overtake(direction):
    send = getattr(link(200, 1, change_every=500, spike=300, spike_every=1000), direction)
    arrivals = [send(now) for now in range(0, 10_000, 5)]
    assert arrivals == sorted(arrivals)


def test_a_round_trip_can_change_in_mid_match():
    changing = link(20, other_round_trip=200, change_every=15_000)
    assert [changing.ping(now) for now in (0, 16_000, 31_000)] == [20, 200, 20]


def test_spikes_delay_a_few_pings_by_a_lot():
    spiky = link(200, spike=500, spike_every=10_000)
    pings = [spiky.ping(now) for now in range(0, 2_000_000, 1000)]
    assert 60 < sum(ping > 201 for ping in pings) < 140
    assert 650 < max(pings) <= 701
