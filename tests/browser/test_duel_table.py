import pytest
from playwright.sync_api import expect

from tests.browser.card_table import against_the_easy_bot, hands
from tests.browser.layout_table import assert_fits_a_laptop_and_a_phone, expect_prompt, held
from tests.browser.visitor import press, start_game


@pytest.mark.slow
def test_a_whole_duel_is_played_by_mouse(visitor):
    north = visitor("North", reduced_motion="no-preference")
    page = north.open(against_the_easy_bot(north, "duel", setup=hands("5H KS KS", "5C 5C 5D")))

    press(page, "Settings")
    page.get_by_label("Confirm each play").check()
    page.reload()
    held(page, "king of spades").click()
    press(page, "Cancel")
    expect_prompt(page, "Your lead")
    expect(page.get_by_role("button", name="Hint")).to_be_enabled()
    assert_fits_a_laptop_and_a_phone(page)

    for card, stake in [("five of hearts", 2), ("king of spades", 4), ("king of spades", 2)]:
        expect_prompt(page, "Your lead")
        held(page, card).click()
        expect_prompt(page, f"{stake} cards are at stake")
        press(page, "Play")

    expect(page.locator(".result")).to_contain_text("You win!")
    expect(page.locator('[data-seat="0"] .felt-tally')).to_have_text("Score 6 cards won")
    expect(page.locator(".log")).to_contain_text("A tie: 2 cards stay in the pot.")


def test_a_hint_marks_the_best_card_and_is_dropped_once_the_position_moves_on(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("duel", south, north, options={"hints": True, "setup": hands("9D 4C 3C", "TS AS 2H")})
    south.command(room, "move", move={"type": "play", "card": "9D"})
    best = north.api("GET", f"rooms/{room}/hint")
    assert best["value"] == 2
    page = north.open(room)

    press(page, "Hint")
    expect_prompt(page, "With perfect play you win by 2 cards.")
    starred = page.locator(".felt-held:has(.felt-star) [data-card]")
    marked = starred.evaluate_all("cards => cards.map(card => card.dataset.card)")
    assert set(marked) == {move["card"] for move in best["moves"]}

    held(page, "ten of spades").focus()
    page.keyboard.press("Enter")
    expect_prompt(page, "Your lead")
    expect(starred).to_have_count(0)

    late = []
    page.route("**/hint", lambda route: late.append(route))
    with page.expect_request("**/hint"):
        page.keyboard.press("h")
    north.command(room, "move", move={"type": "play", "card": "AS"})
    expect_prompt(page, "Waiting for South")
    with page.expect_request_finished():
        late[0].fulfill(json=best)
    south.command(room, "move", move={"type": "play", "card": "3C"})
    expect_prompt(page, "Your lead")
    expect(page.locator(".felt-prompt")).not_to_contain_text("perfect play")
