from playwright.sync_api import expect

from tests.browser.card_table import (
    against_the_easy_bot,
    assert_fits_a_laptop_and_a_phone,
    expect_prompt,
    hands,
    held,
)
from tests.browser.visitor import press, start_game


def deal(*texts, stock):
    """Options for these hands, with a five of hearts turned up and this many more in the stock."""
    return {"deck": " ".join(texts).split() + ["5H"] * (stock + 1), "setup": hands(*texts)}


def test_a_whole_game_is_played_by_mouse(visitor):
    north = visitor("North", reduced_motion="no-preference")
    page = north.open(against_the_easy_bot(north, "crazy-eights", **deal("8C 2S", "9S 9S 9S 9S", stock=1)))

    # The only card that fits is an eight, so the stock asks before it gives a card.
    expect(page.locator(".card-held:has(.card-mark)")).to_have_accessible_name("eight of clubs playable")
    press(page, "Stock, 1 card")
    expect_prompt(page, "Draw a card?")
    press(page, "Cancel")
    held(page, "eight of clubs").click()
    press(page, "Spades, 1 held")

    expect_prompt(page, "Play a spade, a nine or an eight")
    held(page, "two of spades").click()
    press(page, "Play")

    expect(page.locator(".result")).to_contain_text("You win!")
    expect(page.locator(".log")).to_contain_text("North played the eight of clubs and named spades.")
    expect(page.locator('[data-seat="1"] .eights-holding')).to_have_text("3 cards")


def test_a_large_hand_fits_and_draws_reshuffles_and_passes_by_keyboard(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("crazy-eights", south, north, options=deal("2H 3C", "KS QC " * 13, stock=1))
    south.command(room, "move", move={"type": "play", "card": "2H"})
    page = north.open(room)
    expect_prompt(page, "Nothing matches: draw")
    assert_fits_a_laptop_and_a_phone(page)

    held(page, "queen of clubs").focus()
    for key, then in [("d", "You drew the five of hearts"), ("r", "1 draw"), ("d", "2 draws")]:
        page.keyboard.press(key)
        expect_prompt(page, then)
    expect(page.locator(".card-held:has(.card-mark)")).to_have_count(2)
    page.keyboard.press("x")
    expect_prompt(page, "Waiting for South")
    expect(page.locator(".log")).to_contain_text("North shuffled 1 card into a new stock.")

    watching = visitor().open(room)
    expect(watching.locator(".eights-holding")).to_have_text(["1 card", "28 cards"])
    expect(watching.locator(".card-table [data-card]")).to_have_count(1)
