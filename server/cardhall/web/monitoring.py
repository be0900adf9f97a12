"""The routes for an operator's monitoring. No label holds a room's code or anyone's name."""

from collections.abc import Iterator
from itertools import accumulate
from secrets import compare_digest

from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cardhall.protocol.errors import Forbidden
from cardhall.protocol.replies import Health
from cardhall.rooms.metrics import BUCKETS_S, Durations
from cardhall.web.http import token_of
from cardhall.web.operations import Operation
from cardhall.web.proxies import is_from_this_machine
from cardhall.web.replies import Reply
from cardhall.web.site import Site


class _HallCollector(Collector):
    def __init__(self, site: Site) -> None:
        self._site = site

    def collect(self) -> Iterator[Metric]:
        lobby = self._site.lobby
        metrics, rooms = lobby.services.metrics, lobby.rooms.loaded.values()
        yield GaugeMetricFamily("cardhall_rooms", "Rooms in memory.", len(rooms))
        yield GaugeMetricFamily("cardhall_sockets", "Open websockets.", metrics.sockets)
        depth = sum(len(room.mailbox.items) for room in rooms)
        yield GaugeMetricFamily("cardhall_queue_depth", "Requests waiting in all rooms' queues.", depth)
        commands = CounterMetricFamily("cardhall_commands", "Commands answered.", labels=["result"])
        for result, count in metrics.results.items():
            commands.add_metric([result], count)
        yield commands
        yield CounterMetricFamily(
            "cardhall_duplicates", "Resends that got their first result.", metrics.duplicates
        )
        yield _histogram(
            "cardhall_commit_seconds", "From appending an entry until it is durable.", metrics.commits
        )
        yield _histogram(
            "cardhall_command_seconds", "From reading a command until its result.", metrics.commands
        )


def _histogram(name: str, meaning: str, durations: Durations) -> Metric:
    buckets = list(zip([*map(str, BUCKETS_S), "+Inf"], accumulate(durations.counts), strict=True))
    return HistogramMetricFamily(name, meaning, buckets, durations.total_s)


def _has_token(request: Request, token: str | None) -> bool:
    sent = token_of(request)
    # Starlette reads a header's bytes as Latin-1.
    return bool(token and sent and compare_digest(sent.encode("latin-1"), token.strip().encode()))


def monitoring_routes(site: Site) -> list[Route]:
    registry = CollectorRegistry()
    registry.register(_HallCollector(site))
    ProcessCollector(registry=registry)

    async def check_health(request: Request) -> Reply[Health]:
        """Answers 200 while the server can store and serve games."""
        await site.lobby.upkeep.check_health()
        return Reply(Health("ok"))

    async def metrics(request: Request) -> Response:
        if not (is_from_this_machine(request) or _has_token(request, site.metrics_token)):
            raise Forbidden(
                "Metrics are for the server's own machine, asking with no proxy between,"
                " or for the bearer of `--metrics-token`."
            )
        return Response(generate_latest(registry), media_type="text/plain; version=0.0.4")

    return [Operation("GET", "/healthz", check_health), Route("/metrics", metrics)]
