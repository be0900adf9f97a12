import re

import pytest
from playwright.sync_api import expect

from tests.browser.gem_table import KINDS, GemTable, card, greedy_move, position, presses
from tests.browser.presses import let_time_pass
from tests.browser.visitor import DESKTOP, PHONE, scrolls_sideways, start_game

NAMES = ["North", "East", "South", "West"]
TAKE = {"type": "take", "gems": {"W": 1, "B": 1, "G": 1}}
SHORT_GAME = [
    card(f"{a}{b}", a, points=1, **{a: 1, b: 1}) for a, b in zip("WBGRY" * 3, "BGRYWGRYWBRYWBG", strict=True)
]


def two_players(visitor, options=None, **settings):
    """North's table, and South, who plays without a page."""
    north, south = visitor("North", **settings), visitor("South")
    return GemTable(north, start_game("gems", north, south, options=options or {})), south


def play_to_the_end(tables, make_move):
    cards = {each["id"]: each for each in SHORT_GAME}
    while not (state := tables[0].state())["outcome"]:
        table = tables[state["to_act"][0]]
        expect(table.bar).to_contain_text(re.compile("Your (last )?turn"))
        make_move(table, greedy_move(table.state(), cards))
        expect(table.bar).to_contain_text(re.compile("to play|is over"))
    return state["outcome"]


@pytest.mark.slow
def test_four_browsers_play_a_whole_game_by_clicking(visitor):
    players = [visitor(name) for name in NAMES]
    room = start_game("gems", *players, options=position(SHORT_GAME, target=2))
    tables = [GemTable(player, room) for player in players]

    outcome = play_to_the_end(tables, GemTable.play)

    assert outcome["reason"] == "target"
    for table in tables:
        expect(table.bar).to_contain_text("The game is over")
        expect(table.page.locator(f'[data-seat="{outcome["winners"][0]}"]').first).to_contain_text("Winner")
        for seat, score in enumerate(outcome["scores"]):
            expect(table.page.locator(f'[data-spot="points:{seat}"]')).to_contain_text(str(score))


@pytest.mark.slow
def test_a_whole_game_is_played_by_keyboard_alone(visitor):
    players = [visitor("North"), visitor("South")]
    room = start_game("gems", *players, options=position(SHORT_GAME, target=2))

    def type_move(table, move):
        *choices, confirm = presses(move)
        let_time_pass(table.page)
        for action, value in choices:
            if action == "card":
                table.tab_to(action, value)
            table.page.keyboard.press("Enter" if action == "card" else str(KINDS.index(value) + 1))
        expect(table.button(*confirm)).to_be_focused()
        table.page.keyboard.press("Enter")

    outcome = play_to_the_end([GemTable(player, room) for player in players], type_move)
    assert max(outcome["scores"]) == 2


def test_arrows_cross_the_market_and_escape_returns_to_the_card(visitor):
    north, _ = two_players(visitor, position(SHORT_GAME))
    north.page.get_by_label("Message").press("ArrowRight")
    expect(north.page.get_by_label("Message")).to_be_focused()
    north.page.get_by_role("button", name="Table menu").press("ArrowDown")
    expect(north.button("deck", "3")).to_be_focused()
    for key in ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"]:
        north.page.keyboard.press(key)
    expect(north.button("reserve")).to_be_focused()

    north.page.keyboard.press("Escape")
    expect(north.picked).to_have_count(0)
    expect(north.button("card", "BG")).to_be_focused()


def test_a_selection_outlives_chat_but_not_its_turn(visitor):
    north, south = two_players(visitor)
    north.click(("pile", "R"), ("pile", "Y"))
    south.command(north.room, "chat", text="Take your time")
    expect(north.page.get_by_text("Take your time").first).to_be_attached()
    expect(north.picked).to_have_count(2)

    north.visitor.command(north.room, "move", move=TAKE)
    expect(north.bar).to_contain_text("South to play")
    expect(north.picked).to_have_count(0)
    south.command(north.room, "move", move=TAKE)
    expect(north.bar).to_contain_text("Your turn")
    expect(north.picked).to_have_count(0)


def test_a_card_shows_its_price_after_discounts_and_what_is_lacking(visitor):
    cards = [card("owned", "W"), card("dear", W=4, R=1), card("cheap", W=2)]
    options = position(cards[1:], {"W": 1, "R": 1}, {}, setup={"cards": [["owned"], []]}) | {"cards": cards}
    north, _ = two_players(visitor, options)

    dear, cheap = north.button("card", "dear"), north.button("card", "cheap")
    expect(dear.locator(".gem-cost")).to_have_text(["3", "1"])
    expect(dear.locator(".lacking")).to_have_attribute("data-cost", "W")
    expect(dear).to_have_accessible_name(
        "Tier 1, a blue card “dear”. Costs you 3 white and 1 red. You lack 2 white."
    )
    expect(cheap).to_contain_text("✓")
    dear.click()
    expect(north.bar.get_by_role("button")).to_contain_text(["Reserve", "Cancel"])
    expect(north.button("buy")).to_have_count(0)


def test_a_player_may_pay_a_wild_to_keep_a_gem(visitor):
    north, _ = two_players(visitor, position([card("one", W=1, R=1)], {"W": 1, "R": 1, "wild": 1}, {}))
    north.click(("card", "one"), ("swap", "R"), ("buy", ""))
    expect(north.log).to_contain_text("North bought a blue card “one” for 1 white and 1 wild.")
    assert north.gems() == {"R": 1}


def test_gems_over_the_limit_are_given_back_on_a_phone(visitor):
    held = {"W": 2, "B": 2, "G": 2, "R": 1, "Y": 1, "wild": 1}
    north, _ = two_players(visitor, {"setup": {"gems": [held, {}]}}, viewport=PHONE)
    north.play(TAKE)
    expect(north.bar).to_contain_text("Give back 2 gems")
    north.click(("give", "W"))
    expect(north.button("give-back")).to_be_disabled()
    assert not north.small_buttons()
    assert not scrolls_sideways(north.page)

    north.click(("give", "wild"), ("give-back", ""))
    expect(north.bar).to_contain_text("South to play")
    assert north.gems() == {"W": 2, "B": 3, "G": 3, "R": 1, "Y": 1}


def test_a_player_chooses_between_nobles(visitor):
    owned = [card(f"{color}{n}", color) for color in "GRY" for n in range(4)]
    setup = {"nobles": ["n01", "n03", "n10"], "cards": [[each["id"] for each in owned], []]}
    north, _ = two_players(visitor, {"cards": [*owned, card("spare", W=9)], "setup": setup})
    north.play(TAKE)
    expect(north.page.get_by_role("group", name="Nobles").get_by_role("button")).to_have_count(2)
    north.play({"type": "noble", "noble": "n03"})
    expect(north.log).to_contain_text("North won a noble")
    assert north.holdings()["nobles"] == ["n03"]


def test_a_player_with_no_move_passes(visitor):
    north, south = two_players(visitor, {"cards": [card("only")], "setup": {"cards": [["only"], []]}})
    # There is no card to buy or reserve, and the two of them can hold the whole bank.
    while (state := north.state())["legal"] != [{"type": "pass"}]:
        player = [north.visitor, south][state["to_act"][0]]
        player.command(north.room, "move", move=player.state(north.room)["legal"][0])
    north.play({"type": "pass"})
    expect(north.log).to_contain_text("North passed.")


def test_a_card_reserved_blind_shows_only_to_its_owner(visitor):
    north, south = two_players(visitor, position(SHORT_GAME))
    rival, spectator = GemTable(south, north.room), GemTable(visitor(), north.room)
    north.play({"type": "reserve", "tier": 1})

    reserve = north.page.get_by_role("group", name="Your reserve")
    expect(reserve.get_by_role("button")).to_have_attribute("data-value", "YW")
    for table in (rival, spectator):
        expect(
            table.page.get_by_role("img", name="Reserved: a hidden tier 1 card", exact=True)
        ).to_be_visible()
    expect(spectator.bar).to_contain_text("You are watching.")


def test_markup_in_a_custom_card_id_stays_text(visitor):
    markup = '"><img src=x onerror=alert(1)>'
    north, _ = two_players(visitor, position([card(markup), card("__proto__", W=100, B=100)]))
    north.page.get_by_role("button", name=markup).click()
    north.click(("buy", ""))
    expect(north.log).to_contain_text(f"North bought a blue card “{markup}” for free.")
    expect(north.button("card", "__proto__")).to_contain_text("100")
    expect(north.page.locator("img[src=x]")).to_have_count(0)


@pytest.mark.parametrize(("motion", "pieces"), [("no-preference", 3), ("reduce", 0)])
def test_gems_fly_unless_motion_is_reduced(visitor, motion, pieces):
    north, _ = two_players(visitor, reduced_motion=motion)
    north.page.locator(".surface-air").evaluate("""air => {
        window.flown = 0;
        const count = changes => changes.forEach(change => flown += change.addedNodes.length);
        new MutationObserver(count).observe(air, {childList: true});
    }""")
    north.play(TAKE)
    expect(north.bar).to_contain_text("South to play")
    expect(north.page.locator(".gem-flying")).to_have_count(0)
    assert north.page.evaluate("flown") == pieces


def test_a_full_table_fits_a_laptop_and_a_phone(visitor):
    players = [visitor(name * 4) for name in NAMES]
    room = start_game("gems", *players, seed="evening")
    for player in players * 2:
        dearest = player.state(room)["view"]["market"][2][0]
        player.command(room, "move", move={"type": "reserve", "card": dearest})
    north = GemTable(players[0], room)
    north.page.locator(".gem-card").first.click()

    assert north.page.viewport_size == DESKTOP
    assert not north.page.locator("html, .table-root, .gem-players").evaluate_all(
        "all => all.filter(box => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)"
        ".map(box => box.className)"
    )

    north.page.set_viewport_size(PHONE)
    expect(north.bar).to_be_in_viewport(ratio=1)
    # These moves were made before the page was opened.
    expect(north.page.locator(".gem-last:visible")).to_contain_text(["Reserved"] * 4)
    feet = north.page.locator(".gem-player, .gem-reserve").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().bottom + scrollY)"
    )
    assert max(feet) <= north.bar.bounding_box()["y"]
    assert not scrolls_sideways(north.page)
    assert not north.small_buttons()


def test_a_hint_chooses_its_move_on_the_table_and_a_rated_game_has_none(visitor):
    cards = [card("prize", "R", points=1, B=1), *(card(f"dear{n}", W=7) for n in range(5))]
    table, south = two_players(visitor, position(cards, {"B": 1}, {"B": 1}, target=1), viewport=PHONE)
    table.click(("hint",))
    expect(table.bar).to_contain_text("Hint: buy a red card “prize” worth 1 point")
    expect(table.picked).to_have_attribute("data-value", "prize")
    table.click(("buy",))
    expect(table.bar).to_contain_text("South to play")
    assert table.holdings()["cards"] == ["prize"]

    north = table.visitor
    rated = GemTable(north, room := start_game("gems", north, south, rated=True, clock={"turn_s": 600}))
    if not rated.state()["legal"]:
        south.command(room, "move", move=TAKE)
    expect(rated.bar).to_contain_text("Your turn")
    expect(rated.button("hint")).to_have_count(0)
