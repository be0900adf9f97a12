import pytest
from playwright.sync_api import expect

from tests.browser.card_table import against_the_easy_bot, hands
from tests.browser.layout_table import assert_fits_a_laptop_and_a_phone, expect_prompt, held
from tests.browser.visitor import press, start_game


def deal(*texts, stock):
    """Options for these hands, with a five of hearts turned up and this many more in the stock."""
    return {"deck": " ".join(texts).split() + ["5H"] * (stock + 1), "setup": hands(*texts)}


@pytest.mark.slow
def test_a_whole_game_is_played_by_mouse(visitor):
    north = visitor("North", reduced_motion="no-preference")
    page = north.open(against_the_easy_bot(north, "crazy-eights", **deal("8C 2S", "9S 9S 9S 9S", stock=1)))

    # The only card that fits is an eight, so the stock asks before it gives a card.
    expect(page.locator(".felt-held:not(.dim)")).to_have_accessible_name("eight of clubs")
    press(page, "Stock, 1 card")
    expect_prompt(page, "You hold a card that you could play.")
    press(page, "Cancel")
    held(page, "eight of clubs").click()
    press(page, "♠ Spades (1)")

    expect_prompt(page, "Play a spade, a nine or an eight")
    held(page, "two of spades").click()

    expect(page.locator(".result")).to_contain_text("You win!")
    expect(page.locator(".log")).to_contain_text("North played 8♣ and named spades.")
    expect(page.locator('[data-seat="1"] .felt-backs')).to_have_accessible_name("3 cards")


@pytest.mark.slow
def test_a_large_hand_fits_and_draws_reshuffles_and_passes_by_keyboard(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("crazy-eights", south, north, options=deal("2H 3C", "KS QC " * 13, stock=1))
    south.command(room, "move", move={"type": "play", "card": "2H"})
    page = north.open(room)
    expect_prompt(page, "Nothing matches")
    assert_fits_a_laptop_and_a_phone(page)

    held(page, "queen of clubs").focus()
    for key, then in [("d", "You drew 5♥"), ("r", "1 draw"), ("d", "2 draws")]:
        page.keyboard.press(key)
        expect_prompt(page, then)
    expect(page.locator(".felt-held.marked")).to_have_count(2)
    page.keyboard.press("p")
    expect_prompt(page, "Waiting for South")
    expect(page.locator(".log")).to_contain_text("North shuffled 1 card into a new stock.")

    watching = visitor().open(room)
    for seat, holding in enumerate(["1 card", "28 cards"]):
        expect(watching.locator(f'[data-seat="{seat}"] .felt-backs')).to_have_accessible_name(holding)
    expect(watching.locator(".felt-table [data-card]")).to_have_count(1)
