import json

import pytest
from playwright.sync_api import expect

from tests.browser.card_table import against_the_easy_bot, hands
from tests.browser.layout_table import assert_fits_a_laptop_and_a_phone, expect_prompt
from tests.browser.visitor import press, start_game


@pytest.mark.slow
def test_a_whole_game_is_played_by_mouse(visitor):
    north = visitor("North", reduced_motion="no-preference")
    page = north.open(against_the_easy_bot(north, "high-card", setup=hands("KS AH 2C", "KD 3C 9D")))
    expect_prompt(page, "Flip your top card")
    assert_fits_a_laptop_and_a_phone(page)

    for verdict in ["the pot carries over", "North won with A♥", "won with 9♦"]:
        expect_prompt(page, "Flip your top card")
        press(page, "Flip")
        expect_prompt(page, verdict)

    expect(page.locator(".result")).to_contain_text("You win!")
    expect(page.locator('[data-seat="0"] .felt-tally > *')).to_have_text(["Score 4", "1 round"])
    expect(page.locator(".log")).to_contain_text("North took 4 cards.")


def test_auto_flip_flips_once_a_round_after_showing_the_result_and_waits_out_a_pause(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("high-card", north, south, options={"setup": hands("KS AH", "2D 3C")})
    sent = []
    north.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    north.page.clock.install(time=0)
    north.page.clock.pause_at(3600)
    page = north.open(room)
    mine = page.locator('[data-zone="play 0"] [data-card]')

    page.get_by_role("switch", name="Auto-flip").click()
    page.clock.run_for(500)
    expect(mine).to_have_attribute("data-card", "KS")
    south.command(room, "move", move={"type": "flip"})
    expect(page.locator(".felt-play.won")).to_contain_text("North")
    expect(mine).to_have_attribute("data-card", "KS")

    south.command(room, "pause")
    expect_prompt(page, "The game is paused")
    page.clock.run_for(2000)
    expect(mine).to_have_count(0)
    south.command(room, "resume")
    expect_prompt(page, "Flip your top card")
    page.clock.run_for(500)
    expect(mine).to_have_attribute("data-card", "AH")
    south.command(room, "move", move={"type": "flip"})

    expect(page.locator(".result")).to_contain_text("You win!")
    assert len({frame["id"] for frame in map(json.loads, sent) if frame["type"] == "move"}) == 2
