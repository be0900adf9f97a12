"""A page on an allowed origin imports the served client, and plays."""

from tests.browser.visitor import HOST
from tests.support.server import Server

PLAY = """async (hall) => {
    const { Client } = await import(`${hall}/client.js`);
    const client = new Client(hall);
    await client.signUp("North");
    const made = await client.createRoom("duel", 2, { options: { hand_size: 2 } });
    const room = await client.connect(made.room);
    await room.join();
    await room.command("add_bot");
    await room.command("start");
    for await (const state of room.turns()) await room.move(state.legal[0]);
    const refused = await client.game("chess").catch((error) => error.code);
    const stream = await (await fetch(`${hall}/api/rooms/${room.state.room}/review`)).text();
    const session = fetch(`${hall}/api/browser/session`, { method: "POST" });
    const cookie = await session.then(() => "read", () => "blocked");
    return [room.state.status, refused, stream.includes("event: review"), cookie];
}"""


def test_an_allowed_origin_plays_with_the_served_client_and_another_cannot_load_it(browser, server, tmp_path):
    allowed = f"http://{HOST}:{server.port}"
    with Server(tmp_path, env={"CARDHALL_ALLOWED_ORIGIN": allowed}) as hall, browser.new_context() as context:
        page, address = context.new_page(), f"http://{HOST}:{hall.port}"
        page.goto(f"{allowed}/healthz")  # A document with no policy of its own.
        assert page.evaluate(PLAY, address) == ["completed", "no_such_game", True, "blocked"]
        load = "(hall) => import(`${hall}/client.js`).then(() => 'loaded', () => 'blocked')"
        page.goto(f"{address}/healthz")
        assert [page.evaluate(load, each) for each in (address, allowed)] == ["loaded", "blocked"]
