"""What a move costs on PostgreSQL, and what crossing the relay adds. The services share the load's core."""

from contextlib import ExitStack, contextmanager
from functools import partial

from tests.bench.meters import family_cpu_seconds, parent_of
from tests.bench.plan import Skipped
from tests.bench.playing import cpu_us, gems, play, run, warm_up
from tests.bench.report import Report

PROCESSES = ["owner_us", "front_us", "postgres_us", "redis_us"]


def cluster(plan):
    rooms, rate = plan.scaled(50), plan.scaled(200)
    workload = gems(rooms, moves_per_s=rate)

    async def measure(database, owner, front, meters):
        meters = {"owner_us": cpu_us(owner.pid), "postgres_us": await _postgres_meter(database), **meters}
        await warm_up(plan, front.url, workload, made_at=owner.url)
        figures = await play(front.url, workload, plan.seconds, meters, made_at=owner.url)
        return {"cpu_us_per_move": sum(figures.get(name, 0) for name in PROCESSES), **figures}

    def one_node(postgres):
        database = postgres.new_database()
        with plan.server("--db", database) as node:
            return run(measure, database, node, node, {})

    def relayed(postgres, redis):
        from redis import Redis

        database = postgres.new_database()
        flags = "--db", database, "--redis", redis.url
        with plan.server(*flags) as owner, plan.server(*flags) as front, Redis.from_url(redis.url) as relay:
            meters = {
                "front_us": cpu_us(front.pid),
                "redis_us": cpu_us(relay.info("server")["process_id"]),
                "relay_bytes": lambda: relay.info("stats")["total_net_input_bytes"],
            }
            return run(measure, database, owner, front, meters)

    with _services() as (postgres, redis):
        runs = plan.interleave(
            {"one node": partial(one_node, postgres), "relayed": partial(relayed, postgres, redis)}
        )
    title = f"PostgreSQL, {rate} moves a second in {rooms} rooms; relayed, no seat is on the room's owner"
    report = Report(title, runs)
    report.compare("cpu_us_per_move", "relayed", "one node")
    report.compare("p50_ms", "relayed", "one node")
    return report


@contextmanager
def _services():
    try:
        import pytest

        from tests.support.services import Postgres, Redis
    except ImportError as error:
        raise Skipped(f"{error.name} is not installed; the `dev` extra has it") from None
    try:
        services = Postgres(), Redis()
    except pytest.skip.Exception as reason:
        raise Skipped(reason.msg) from None
    with ExitStack() as running:
        yield [running.enter_context(service) for service in services]


async def _postgres_meter(database):
    import asyncpg

    connection = await asyncpg.connect(database)
    try:
        postmaster = parent_of(connection.get_server_pid())
    finally:
        await connection.close()
    return lambda: 1e6 * family_cpu_seconds(postmaster)
