"""The server block of docs/deploying.md, in a real nginx."""

import re
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.card_table import expect_prompt, hands, held
from tests.browser.visitor import HOST, press
from tests.support.services import free_port

MANUAL = Path(__file__).parents[2] / "docs" / "deploying.md"
SELF_SIGN = (
    f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout privkey.pem -out fullchain.pem"
)


def configuration(folder, port, upstream_port):
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    for documented, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        "/etc/ssl/example.org": str(folder),
    }.items():
        assert documented in block
        block = block.replace(documented, ours)
    spools = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    one_process = "daemon off; master_process off; pid nginx.pid; events {}"
    return f"{one_process} http {{ access_log off; {spools} {block} }}"


@pytest.fixture
def site(server, tmp_path):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program or not shutil.which("openssl"):
        pytest.skip("nginx and openssl are not both installed")
    subprocess.run(SELF_SIGN.split(), cwd=tmp_path, check=True, capture_output=True)
    port = free_port()
    (tmp_path / "nginx.conf").write_text(configuration(tmp_path, port, server.port))
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            # It writes this file once it is listening.
            while not (tmp_path / "nginx.pid").exists():
                assert nginx.poll() is None, "nginx did not start"
                time.sleep(0.02)
            yield f"https://{HOST}:{port}/cards"
        finally:
            nginx.kill()


def test_a_whole_game_is_played_over_tls_under_a_path_prefix(visitor, site):
    north, south = (visitor(name, ignore_https_errors=True) for name in ("North", "South"))
    sockets = []
    south.page.on("websocket", lambda opened: sockets.append(opened.url))
    room = north.make_room("duel", options={"setup": hands("KH QH", "2C 3C")})
    north.command(room, "join")
    north.open(room)
    press(south.open(room), "Take a seat")
    expect(north.page.locator(".waiting-room .seats")).to_contain_text("South")
    press(north.page, "Start the game")

    for lead, answer in [("king", "two"), ("queen", "three")]:
        expect_prompt(north.page, "Your lead")
        for page, card in [(north.page, lead), (south.page, answer)]:
            expect(page).to_have_title(re.compile("Your turn"))
            held(page, card).click()
            press(page, "Play")
    expect(north.page.locator(".result h2")).to_have_text("You win!")
    expect(south.page.locator(".result h2")).to_have_text("North wins")
    assert set(sockets) == {f"{site.replace('https', 'wss')}/ws/{room}"}

    south.page.goto(site)
    expect(south.page).to_have_url(f"{site}/")
    expect(south.page.get_by_role("article", name="Gems", exact=True)).to_be_visible()
