"""Requests that schemathesis makes from the description get the answers that it promises."""

import subprocess
import sys

import pytest

from tests.web.wire import command, wire_to

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "allow_header_conformance",
    "unsupported_method",
]

# Chance alone would never name a room or a game.
CONFIG = """
[dictionaries]
rooms = {{values = {rooms}}}
games = {{values = {games}}}
tournaments = {{values = {tournaments}}}

[parameters]
"path.room" = {{dictionary = "rooms", probability = 0.9}}
"path.tournament" = {{dictionary = "tournaments", probability = 0.9}}
"path.game" = {{dictionary = "games", probability = 0.9}}
"body.game" = {{dictionary = "games", probability = 0.9}}

# The present version would make the answer wait for news.
[[operations]]
include-operation-id = ["get_tournament", "get_participation"]
parameters = {{"query.after" = 1000000}}
"""


@pytest.mark.soak
async def test_generated_requests_are_answered_as_described(server, soak, tmp_path):
    async with wire_to(server.url) as wire:
        finished, players = await wire.game("duel", options={"hand_size": 2})
        north = players[0]
        await wire.ask(finished, north, command("resign"))
        playing, _ = await wire.game("duel", players=players, options={"hand_size": 2, "hints": True})
        known = {
            "rooms": [finished, playing, await wire.room(north)],
            "games": [game["id"] for game in (await wire.get("/api/games")).json()["games"]],
            "tournaments": [
                (await wire.post("/api/tournaments", {"game": "duel"}, north)).json()["tournament"]
            ],
        }
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format_map(known))
    flags = {
        "--header": f"Authorization: Bearer {north['token']}",
        "--checks": ",".join(CHECKS),
        "--phases": soak("fuzzing", "examples,coverage,fuzzing,stateful"),
        "--max-examples": soak("3", "50"),
        "--seed": "1",
    }
    program = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/openapi.json"]
    done = subprocess.run(
        [*program, *(word for flag in flags.items() for word in flag)],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    print(done.stdout + done.stderr)
    assert done.returncode == 0
    assert "Traceback" not in server.log()
