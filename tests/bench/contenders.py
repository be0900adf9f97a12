"""One timed run of one server: the server on the first core, its load on the last."""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import anyio

from cardhall.client import JSON, MSGPACK
from cardhall.client.load import Workload, generate_load
from tests.support.server import Server

PEERS = Path(__file__).with_name("peers")
WARM_UP_S = 1  # The peers get 3 s, in peers/load.mjs, for their compiler.


@dataclass(frozen=True)
class Plan:
    rooms: int
    seconds: float
    moves_per_s: float  # 0 means as fast as the server answers.
    server_core: int
    folder: Path
    warm_up_s: float = WARM_UP_S

    def pinned(self, *command):
        return ["taskset", "-c", str(self.server_core), *map(str, command)]


def cpu_seconds(pid):
    """User and system time, over all threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def buy_or_take(legal):
    """Games played like this last about as long as people's; random ones mostly pass gems to and fro."""
    for wanted in ["buy", "take"]:
        if moves := [move for move in legal if move["type"] == wanted]:
            return random.choice(moves)
    return random.choice(legal)


def run_cardhall(plan, encoding=MSGPACK, turnover=False):
    """Without `turnover`, a stretch runs from the deal until the first game ends, and then all start again."""
    workload = Workload(
        "gems", plan.rooms, encoding=encoding, choose=buy_or_take, moves_per_s=plan.moves_per_s or None
    )

    async def play(server, seconds):
        latencies, cpu, elapsed, received = [], 0, 0, 0
        while elapsed < seconds:
            async with generate_load(server.url, workload) as tally:
                cpu_before, began = cpu_seconds(server.pid), time.perf_counter()
                while not tally.moves or (
                    time.perf_counter() - began < seconds and (turnover or not tally.games)
                ):
                    await anyio.sleep(0.01)
                cpu += cpu_seconds(server.pid) - cpu_before
                elapsed += time.perf_counter() - began
                latencies += tally.latencies_s
                received += tally.bytes_received
        latencies.sort()
        moves = len(latencies)
        return {
            "cpu_us_per_move": 1e6 * cpu / moves,
            "moves_per_s": moves / elapsed,
            "bytes_per_move": received / moves,
            "p50_ms": 1000 * latencies[moves // 2],
            "p99_ms": 1000 * latencies[moves * 99 // 100],
        }

    async def measure(server):
        if plan.warm_up_s:
            await play(server, plan.warm_up_s)
        return await play(server, plan.seconds)

    with Server(plan.folder, program=plan.pinned(sys.executable, "-m", "cardhall")) as server:
        return anyio.run(measure, server, backend_options={"use_uvloop": True})


def install_peers():
    wanted, stamp = (PEERS / "package.json").read_text(), PEERS / "node_modules" / ".installed"
    if not stamp.exists() or stamp.read_text() != wanted:
        if not shutil.which("npm"):
            sys.exit("boardgame.io and Colyseus need Node 20+ and npm. `--only cardhall` runs without them.")
        quietly = ["--no-audit", "--no-fund", "--loglevel=error"]
        command = ["npm", "install", "--ignore-scripts", "--no-package-lock", *quietly]
        subprocess.run(command, cwd=PEERS, stdout=sys.stderr, check=True)
        stamp.write_text(wanted)


def run_peer(plan, peer):
    settings = {"cwd": PEERS, "env": {**os.environ, "NODE_ENV": "production"}}
    with _peer_server(plan, peer, settings) as (port, pid):
        load = [
            "node",
            "load.mjs",
            f"{peer}-client.mjs",
            port,
            pid,
            plan.rooms,
            plan.seconds,
            plan.moves_per_s,
        ]
        return json.loads(
            subprocess.check_output(list(map(str, load)), timeout=plan.seconds + 180, **settings)
        )


@contextmanager
def _peer_server(plan, peer, settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = plan.pinned("node", f"{peer}-server.mjs", port)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **settings) as server:
        try:
            deadline = time.monotonic() + 60
            while True:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"The {peer} server did not start.")
                time.sleep(0.05)
            yield port, server.pid
        finally:
            server.kill()


CONTENDERS = {
    "cardhall": run_cardhall,
    "cardhall-json": lambda plan: run_cardhall(plan, JSON),
    "cardhall-turnover": lambda plan: run_cardhall(plan, turnover=True),
    "boardgame.io": lambda plan: run_peer(plan, "boardgameio"),
    "colyseus": lambda plan: run_peer(plan, "colyseus"),
}
