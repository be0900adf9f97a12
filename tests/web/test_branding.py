"""A site's name, colours and links, as the page is served with them."""

import re
from itertools import product

import pytest

from cardhall import Branding, Hall
from cardhall.engine import Refusal
from cardhall.web.page import STATIC
from tests.web.test_operating import client_of
from tests.web.test_origins import COOKIE, by_the_manual
from tests.web.test_page import MARKUP, Head
from tests.web.wire import failure

ON = {
    "felt-ink": ["felt", "felt-deep"],
    "accent": ["felt-deep"],
    "accent-ink": ["accent"],
    "accent-text": ["bg", "surface", "surface-raised"],
    "ink-soft": ["bg", "surface", "surface-raised"],
}


def luminances(css, theme):
    found = {}
    for name, value in re.findall(r"--([\w-]+): ([^;]+);", css):
        if name == "accent-rgb":
            name, value = "accent", "#" + bytes(map(int, value.split())).hex()
        if colours := re.findall(r"#(\w+)", value.replace("#fff)", "#ffffff)")):
            parts = [part / 255 for part in bytes.fromhex(colours[theme])]
            linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
            found[name] = sum(map(float.__mul__, linear, (0.2126, 0.7152, 0.0722)))
    return found


def test_any_colours_leave_text_readable_by_day_and_by_night():
    standard = (STATIC / "css/theme.css").read_text().split("--shadow")[0]
    for digits, theme in product(product("08f", repeat=3), (0, -1)):
        colour = "#" + "".join(digits)
        light = luminances(standard + Branding(felt=colour, accent=colour).stylesheet, theme)
        for text, ground in ((text, ground) for text, grounds in ON.items() for ground in grounds):
            dark, bright = sorted((light[text], light[ground]))
            assert (bright + 0.05) / (dark + 0.05) >= 4.5, (colour, theme, text, ground)


def test_a_setting_that_could_run_or_lead_astray_is_refused():
    links = [
        "javascript:alert(1)",
        "//other.example",
        "/\\other.example",
        "/\t/x",
        "login",
        "https://",
        "http://[",
    ]
    wrong = [{"name": " "}, {"name": "a\nb"}, {"felt": "red"}, {"accent": "#fff;}"}]
    for settings in (*wrong, *({"home_url": link} for link in links)):
        with pytest.raises(Refusal):
            Branding(**settings)
    with pytest.raises(Refusal, match="needs `authenticate`"):
        Hall(":memory:", ["gems"], sign_in_url="/login")
    with pytest.raises(Refusal, match="path from the root"):
        Hall(":memory:", ["gems"], sign_in_url=links[0], authenticate=by_the_manual())


async def test_the_page_comes_with_the_name_as_text_and_its_token_acts_for_no_later_user():
    branding = Branding(MARKUP, felt="#402060", home_url='/"><script>')
    async with (
        Hall(":memory:", ["gems"], branding=branding, authenticate=by_the_manual()) as hall,
        client_of(hall) as web,
    ):
        page = await web.get("/")
        assert [Head(page).tags[tag] for tag in ("og:site_name", "og:title")] == [MARKUP, MARKUP]
        assert ("<script>" in page.text, "No account" in page.text) == (False, False)
        assert "--felt: var(--day, #402060)" in (await web.get(Head(page).tags["link"])).text

        token = (await web.post("/api/browser/session", headers=COOKIE)).json()["identity"]["token"]
        held = {"Authorization": f"Bearer {token}"}
        assert (await web.get("/api/me", headers=held | COOKIE)).json()["name"] == "North"
        for headers in (held | {"Cookie": "session=south-secret"}, held, {}):
            refused = await web.get("/api/me", headers=headers)
            assert (failure(refused), "token" in refused.text) == ((401, "unauthorized"), False)
