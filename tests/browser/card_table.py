"""What the tests of the playing-card tables share."""

from playwright.sync_api import expect

from tests.browser.visitor import PHONE, scrolls_sideways


def hands(*texts):
    return {"hands": [text.split() for text in texts]}


def against_the_easy_bot(player, game, **options):
    """Starts a game for two with the player in seat 0, and returns its room."""
    room = player.make_room(game, 2, options=options)
    player.command(room, "join")
    player.command(room, "add_bot", level="easy")
    player.command(room, "start")
    return room


def held(page, name):
    """The first card in the viewer's hand whose name starts so."""
    return page.locator(f'button.card-held:has([aria-label^="{name}"])').first


def expect_prompt(page, text):
    """Waits until the bar says this, with no move awaiting its answer."""
    expect(page.locator('.card-table[aria-busy="false"] .card-prompt')).to_contain_text(text)


def assert_fits_a_laptop_and_a_phone(page):
    """Leaves the page at the size of a phone."""
    assert page.locator(".table-root").evaluate("root => root.scrollHeight <= root.clientHeight")
    page.set_viewport_size(PHONE)
    assert not scrolls_sideways(page)
    sides = "buttons => buttons.flatMap(button => [button.offsetWidth, button.offsetHeight])"
    assert min(page.locator(".card-table button").evaluate_all(sides)) >= 44
