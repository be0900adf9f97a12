import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from cardhall.client import Client, ServerUnreachable
from cardhall.testing.process import neutral_environment
from tests.packaging.environment import CHECKOUT

LISTENING = "0A"


def listeners(port):
    """The address, in hex, of each IPv4 socket that listens on `port`."""
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return [row[1].split(":")[0] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == LISTENING]


def process_group(leader):
    members = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(ProcessLookupError, PermissionError):
            if os.getpgid(int(entry.name)) == leader:
                members.append(int(entry.name))
    return members


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's /proc")
async def test_the_procfile_runs_one_process_on_all_interfaces_at_the_given_port(tmp_path):
    [(kind, command)] = [line.split(": ", 1) for line in (CHECKOUT / "Procfile").read_text().splitlines()]
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    host_settings = {**neutral_environment(), "PATH": path, "PORT": str(port), "WEB_CONCURRENCY": "4"}

    web = subprocess.Popen(f"exec {command}", shell=True, cwd=tmp_path, env=host_settings, process_group=0)
    try:
        games = None
        async with Client(f"http://127.0.0.1:{port}") as client:
            while games is None and web.poll() is None:
                with suppress(ServerUnreachable):
                    games = await client.games()

        assert kind == "web"
        assert games
        assert listeners(port) == ["00000000"]
        assert process_group(web.pid) == [web.pid]
    finally:
        with suppress(ProcessLookupError):
            os.killpg(web.pid, signal.SIGKILL)
        web.wait()
