// Run by test_javascript.py, beside the installed package: node client.test.mjs SERVER
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";
import { promisify } from "node:util";
import { Client } from "cardhall";

const server = new URL(process.argv[2]);

async function player(name, url = server, options = {}) {
  const client = new Client(url, options);
  await client.signUp(name);
  return client;
}

async function open(t, client, code, options) {
  const room = await client.connect(code ?? (await client.createRoom("duel", 2)).room, options);
  t.after(() => room.close());
  return room;
}

/** A way to the server that can lose its next answer, and with it the link. */
async function proxy(t) {
  const links = new Set();
  const way = { losesAnswer: false };
  const listener = createServer((near) => {
    const far = connect(server.port, server.hostname);
    links.add(near);
    near.pipe(far);
    far.on("data", (data) => {
      if (way.losesAnswer && data.includes('"update"')) near.destroy(void (way.losesAnswer = false));
      else near.write(data);
    });
    for (const end of [near, far]) end.on("error", () => {}).on("close", () => [near, far].map((each) => each.destroy()));
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  way.url = `http://127.0.0.1:${listener.address().port}`;
  way.close = () => listener.close() && links.forEach((link) => link.destroy());
  t.after(way.close);
  return way;
}

test("a command whose answer is lost is resent, and applies once", async (t) => {
  const way = await proxy(t);
  const room = await open(t, await player("North", way.url));
  const links = [];
  room.on("link", (connected) => links.push(connected));
  way.losesAnswer = true;
  const results = await Promise.all(["one", "two"].map((text) => room.command("chat", { text })));
  assert.deepEqual([results[0].duplicate, results.map(({ seq }) => seq), links], [true, [1, 2], [false, true]]);
  assert.deepEqual(room.log.map(({ text }) => text), ["one", "two"]);
});

test("a server that stays away ends every wait", async (t) => {
  const way = await proxy(t);
  const client = await player("North", way.url, { patienceMs: 0 });
  const room = await open(t, client);
  way.close();
  await Promise.all([room.join(), room.turns().next(), client.me()].map((wait) => assert.rejects(wait, { code: "unavailable" })));
});

test("refusals are thrown with their codes", async (t) => {
  const north = await player("North");
  const room = await open(t, north);
  await assert.rejects(room.command("start"), { name: "Refusal", code: "wrong_status" });
  assert.equal((await room.send({ type: "start" })).error.code, "wrong_status");
  await assert.rejects(room.command("chat", { text: "x".repeat(2 ** 21) }), { code: "too_large" });
  await assert.rejects(room.send({ type: "start", id: 7 }), TypeError);
  await assert.rejects(north.connect("BCDFGH"), { code: "no_such_room" });
  await assert.rejects(north.connect(room.state.room, { since: -1 }), { code: "bad_request" });
  await assert.rejects(north.createRoom("chess", 2), { code: "no_such_game" });
  await assert.rejects(new Client(server, { token: "made-up" }).connect(room.state.room), { code: "unauthorized" });
  assert.throws(() => new Client("localhost:8000"), /not a server's address/);
  room.send({ type: "leave" });
  room.close();
  await assert.rejects(room.join(), { code: "closed" });
});

test("two seekers meet and play, a refused turn comes again, and a spectator hears each event", async (t) => {
  const clients = [await player("North"), await player("South")];
  const rooms = await Promise.all(clients.map((client) => client.match("high-card", 2)));
  t.after(() => rooms.map((room) => room.close()));
  const code = rooms[0].state.room;
  const watching = await open(t, new Client(clients[0].inviteLink(code)), code, { since: 0 });
  const heard = [];
  const listen = async () => {
    for await (const { seq } of watching.events()) heard.push(seq);
  };
  const play = async (room) => {
    let first = true;
    for await (const state of room.turns()) {
      if (first) await assert.rejects(room.move({ type: "juggle" }), { code: "bad_request" });
      else await room.move(state.legal[0]);
      first = false;
    }
  };
  await Promise.all([listen(), ...rooms.map(play)]);
  assert.deepEqual(heard, Array.from({ length: 2 + 52 }, (_, index) => index + 1));
  assert.deepEqual(rooms[0].state, await clients[0].state(code));
  assert.deepEqual((await clients[1].record(code)).outcome, watching.state.outcome);
  const mine = [];
  for await (const { room } of clients[0].rooms({ mine: true })) mine.push(room);
  assert.deepEqual(mine, [code]);
});

test("the manual's entrant plays every round of a tournament", async () => {
  const organiser = await player("North");
  const settings = { format: "round_robin", cycles: 2, options: { max_rounds: 1 }, pace_s: 0, pause_s: 0 };
  let state = await organiser.createTournament("high-card", settings);
  const code = state.tournament;
  const entrants = [0, 1].map(() => promisify(execFile)("node", ["entrant.mjs", `${organiser.tournamentLink(code)}/`], { timeout: 60_000 }));
  const start = async () => {
    while (state.standings.length < 2) state = await organiser.tournament(code, { after: state.version });
    await organiser.commandTournament("start", {}, code);
  };
  const [, ...ends] = await Promise.all([start(), ...entrants]);
  const standings = ends.map(({ stdout }) => JSON.parse(stdout));
  assert.deepEqual([standings.map(({ games }) => games), standings[0].points + standings[1].points, ends.map(({ stderr }) => stderr)], [[2, 2], 2, ["", ""]]);
  await assert.rejects(organiser.participation(), /Name a tournament/);
});
