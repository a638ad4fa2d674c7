"""Prometheus metrics, on a port of their own. Read when scraped, they cost a move nothing."""

from collections.abc import Iterator

from aiohttp import web
from prometheus_client import CollectorRegistry, Metric, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from .context import Context


class _ServerCollector(Collector):
    def __init__(self, server: Context) -> None:
        self._server = server

    def collect(self) -> Iterator[Metric]:
        server, saver = self._server, self._server.rooms.saver
        gauges = {
            "tables": ("Tables in memory", len(server.rooms)),
            "sockets": ("Open WebSockets", server.sockets.total()),
            "storage_trouble": ("1 while commits fail", int(saver.trouble)),
            "loop_lag_seconds": ("How late the last timer was", server.pulse.lag_ms / 1000),
        }
        counters = {
            "entries": ("Record lines saved", saver.entries),
            "commits": ("Commits made", saver.commits),
            "commit_failures": ("Commits that failed", saver.failures),
            "commit_seconds": ("Time spent waiting for commits", saver.seconds),
        }
        for name, (meaning, value) in gauges.items():
            yield GaugeMetricFamily(f"spitsplit_{name}", meaning, value)
        for name, (meaning, value) in counters.items():
            yield CounterMetricFamily(f"spitsplit_{name}", meaning, value)


def metrics_app(server: Context) -> web.Application:
    registry = CollectorRegistry()
    registry.register(_ServerCollector(server))
    ProcessCollector(registry=registry)
    app = web.Application()
    app.router.add_get("/metrics", make_aiohttp_handler(registry))
    return app
