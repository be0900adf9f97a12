"""Games to look back on."""

import json
from pathlib import Path

from playwright.sync_api import expect

RECORDS = Path(__file__).parents[1] / "records"


def play_out(room, *visitors):
    """Plays each seat's first legal move until the game ends, and returns the outcome."""
    while True:
        for each in visitors:
            state = each.state(room)
            if state["outcome"]:
                return state["outcome"]
            if state["legal"]:
                each.command(room, "move", move=state["legal"][0])


def choose_file(page, content, name="record.json"):
    """Gives the "Open a record" page a record, or any bytes."""
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/json", "buffer": data}
    )


def open_record(person, content):
    person.page.goto(f"{person.site}/?replay")
    choose_file(person.page, content)
    expect(person.page.locator(".position")).to_contain_text("Move 0 of")
    return person.page
