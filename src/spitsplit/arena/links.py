"""Simulated network links. Like a TCP connection, each direction delivers in order."""

import random
from math import inf

from msgspec import Struct


class Route(Struct, frozen=True):
    """How a seat's link behaves. Times are in milliseconds."""

    round_trip: float = 0
    jitter: float = 0
    """Each leg varies by up to this share, either way."""
    other_round_trip: float = 0
    change_every: float = inf
    """The link goes back and forth between its two round trips this often."""
    spike: float = 0
    spike_every: float = inf
    """At random moments, this far apart on average, nothing moves for `spike` ms."""


class Link:
    """One match's use of a route."""

    def __init__(self, route: Route, rng: random.Random) -> None:
        self.instant = not (route.round_trip or route.other_round_trip or route.spike)
        self._route = route
        self._rng = rng
        self._last_down = self._last_up = 0.0
        self._spike_at = self._next_spike(0)

    def down(self, now: float) -> float:
        """When a message that leaves the table `now` reaches the seat."""
        self._last_down = max(self._last_down, self._arrival(now))
        return self._last_down

    def up(self, now: float) -> float:
        """When a message that leaves the seat `now` reaches the table."""
        # A microsecond of chance, or bots with fixed reaction times would tie in seat order.
        self._last_up = max(self._last_up, self._arrival(now) + self._rng.random() / 1000)
        return self._last_up

    def ping(self, now: float) -> float:
        """The round trip of a ping sent `now`, which queues behind what is on its way."""
        there = max(self._last_down, self._arrival(now))
        return max(self._last_up, there + self._leg(there)) - now

    def _arrival(self, now: float) -> float:
        if now >= self._spike_at:
            while now >= self._spike_at + self._route.spike:
                self._spike_at = self._next_spike(self._spike_at + self._route.spike)
            if now >= self._spike_at:
                now = self._spike_at + self._route.spike
        return now + self._leg(now)

    def _leg(self, now: float) -> float:
        route = self._route
        round_trip = route.other_round_trip if now // route.change_every % 2 else route.round_trip
        return round_trip * (0.5 + route.jitter * (self._rng.random() - 0.5))

    def _next_spike(self, after: float) -> float:
        every = self._route.spike_every
        return inf if every == inf else after + self._rng.expovariate(1 / every)
