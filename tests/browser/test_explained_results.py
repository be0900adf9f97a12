"""Each game says why it ended, from positions that its rules really reach."""

import pytest
from playwright.sync_api import expect

from tests.browser.card_table import hands
from tests.browser.gem_table import card, position
from tests.browser.visitor import start_game

EXPLAIN = "async ([folder, state]) => (await import(`./static/${folder}/table.js`)).explainResult(state)"


@pytest.mark.slow
def test_a_result_says_why(visitor):
    north, _ = players = visitor("North"), visitor("South")
    page = north.open()

    def explained(game, **options):
        """Everyone buys if they can, and otherwise makes their first legal move."""
        room = start_game(game, *players, options=options)
        while not (state := north.state(room))["outcome"]:
            player = players[state["to_act"][0]]
            move = min(player.state(room)["legal"], key=lambda move: move["type"] != "buy")
            player.command(room, "move", move=move)
        if game.startswith("gem"):
            return page.evaluate(EXPLAIN, [f"games/{game}", state])
        layout = {}
        for frame in north.api("GET", f"rooms/{room}/replay?layouts=spectator")["frames"]:
            layout |= frame.get("layout") or {}
        return page.evaluate(EXPLAIN, ["layout", {**state, "layout": layout}])

    prizes = [card("one", points=1), card("two", points=1)]
    assert explained("gems", **position(prizes, target=1)).endswith("so they share the win.")
    uneven = position(prizes, target=1, setup={"cards": [["owned"], []]}) | {
        "cards": [*prizes, card("owned")]
    }
    assert explained("gems", **uneven) == (
        "North and South reached 1 point, and the round was played out. "
        "The tie on 1 point goes to South, who bought fewer cards: 1 against 2."
    )
    assert explained("gem-rush", **position(prizes, target=1)) == "North was first to 1 point."
    assert "the 2 cards in the pot go to nobody" in explained("duel", setup=hands("KH", "KS"))
    assert "the pot of 2 cards goes to nobody" in explained("high-card", setup=hands("KH", "KS"))
    assert explained("high-card", setup=hands("KH 2H", "3S 4S"), max_rounds=1) == (
        "The game stopped at the limit of 1 round. In the last round, North won with K♥."
    )
    eights = explained("crazy-eights", deck=["2H", "3C", "5H", "5H"], setup=hands("2H", "3C"))
    assert eights.startswith("North played their last card.")


def test_a_replay_of_high_card_shows_the_cards_at_a_showdown(visitor):
    north, south = visitor("North"), visitor("South")
    room = start_game("high-card", north, south, options={"setup": hands("KH 2H", "3S 4S")})
    for player in (north, south) * 2:
        player.command(room, "move", move={"type": "flip"})
    north.page.goto(f"{north.site}/r/{room}?replay#0")
    expect(north.page.locator(".felt-badge")).to_have_text("Round 1")
    for _ in range(2):
        north.page.keyboard.press("ArrowRight")
    expect(north.page.locator(".felt-prompt")).to_contain_text("North won")
    expect(north.page.locator(".felt-trick [data-card]")).to_have_count(2)
