"""QR codes, links that only work on one computer, and moving a player to another device."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import HOST, PHONE, Visitor, press, start_game

QUIET_ZONE = 4

_READ_MODULES = """async ([png, size]) => {
    const image = Object.assign(new Image(), {src: `data:image/png;base64,${png}`});
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const {data} = canvas.getImageData(0, 0, image.width, image.height);
    const middles = (length) => Array.from({length: size}, (_, at) => Math.floor((at + 0.5) * length / size));
    return middles(image.height).map(y =>
        middles(image.width).map(x => Number(data[(y * image.width + x) * 4] < 128)).join(""));
}"""


def assert_shows_qr_code(person, link):
    """Reads the screen as a scanner would: dark modules on light, inside a blank margin."""
    rows = person.api("POST", "qr", {"text": link})["rows"]
    size = len(rows) + 2 * QUIET_ZONE
    png = base64.b64encode(person.page.get_by_role("img", name="QR code").screenshot()).decode()
    margin = ["0" * size] * QUIET_ZONE
    assert person.page.evaluate(_READ_MODULES, [png, size]) == [
        *margin,
        *(row.center(size, "0") for row in rows),
        *margin,
    ]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_waiting_room_shows_its_link_as_a_qr_code(visitor, scheme):
    north = visitor("North", color_scheme=scheme)
    page = north.open(north.make_room("duel"))
    assert_shows_qr_code(north, page.url)
    expect(page.locator(".lan-note")).to_have_count(0)


def test_a_loopback_link_comes_with_the_way_to_open_the_server_to_the_lan(browser, site):
    with browser.new_context() as context:
        north = Visitor(context, site.replace(HOST, "127.0.0.1"))
        # The browser resolves only the test host, so the same server's replies are handed to it.
        context.route(f"{north.site}/**", lambda route: route.fulfill(response=route.fetch()))
        page = north.open()
        press(page, "Pick a name")
        page.get_by_label("Your name").fill("North")
        press(page, "Save")
        press(page, "North")
        press(page, "Move to another device")
        expect(page.locator(".lan-note")).to_contain_text("--host 0.0.0.0")
        expect(page.locator(".qr-code")).to_have_count(0)
        assert not north.faults()


def test_a_player_moves_to_another_device_once_and_no_secret_is_in_a_url_or_log(visitor, server, site):
    north, phone = visitor("North"), visitor(viewport=PHONE)
    room = start_game("gems", north, visitor("South"))
    requests = []
    for each in (north, phone):
        each.context.on("request", lambda request: requests.append(request))
    press(north.open(), "North")
    press(north.page, "Move to another device")
    link = north.page.get_by_label("Your private link").input_value()
    code = link.removeprefix(f"{site}/#device=")
    assert north.token not in link
    assert_shows_qr_code(north, link)

    phone.page.goto(link)
    phone.page.get_by_role("region", name="Your games").get_by_role("link").click()
    expect(phone.page).to_have_title("▶ Your turn · Gems · cardhall")
    history = phone.context.new_cdp_session(phone.page).send("Page.getNavigationHistory")["entries"]
    assert [entry["url"] for entry in history][-2:] == [f"{site}/", f"{site}/r/{room}"]
    assert f"{site}/api/sign-in" in [request.url for request in requests]
    logged = [each.url + each.headers.get("referer", "") for each in requests]
    logged += [server.log(), *(entry["url"] for entry in history)]
    assert not [line for line in logged if code in line or north.token in line]

    latecomer = visitor()
    latecomer.expect_errors("401")
    latecomer.page.goto(link)
    expect(latecomer.page.locator(".toast")).to_contain_text("used or expired")
    expect(latecomer.page.locator(".top-bar .who")).to_have_text("Pick a name")


@pytest.mark.slow
def test_another_player_is_replaced_only_on_purpose_and_never_by_a_bad_link(visitor, site):
    north, south = visitor("North"), visitor("South")
    south.expect_errors("400")
    link = f"{site}/#device={north.api('POST', 'me/device-link')['code']}"
    page = south.open()
    who = page.locator(".top-bar .who")
    page.goto(link[:-1])
    expect(page.locator(".toast")).to_contain_text("incomplete")

    page.goto(link)
    expect(page.get_by_role("dialog", name="Switch to North?")).to_contain_text("already plays as South")
    assert page.url == f"{site}/"
    press(page, "Cancel")
    page.reload()
    expect(who).to_have_text("South")

    page.goto(link)
    press(page, "Switch")
    expect(who).to_have_text("North")
