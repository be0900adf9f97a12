/** One table in play, live. It stays with a game to its end, and then takes the highest table that is left. */
import { isRoomEvent } from "../events/reading.js";
import { el, fill } from "../lib/dom.js";
import { verdict } from "../lib/seats.js";
import { Connection } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { loadGame, TableHost } from "../room/table-host.js";
import { byNumber, roundInPlay, sidesAt, unfinished } from "./reading.js";

/** @import { GameEvent } from "../lib/types.js" */
/** @import { Tournament } from "../client/types.js" */

const RESULT_SHOWN_MS = 4000;
/** The least that a table needs in order not to scroll. One that a game draws for itself needs more. */
const LEAST = { layout: { width: 360, height: 540 }, own: { width: 1000, height: 660 } };

/** @param {string} gameId @param {AbortSignal} signal */
export function topTable(gameId, signal) {
  const [caption, company, stage] = [el("h2"), el("p"), el("div", { class: "stage", inert: true })];
  const frame = el("div", { class: "table-frame" }, stage);
  const element = el("section", { class: "top-table", "aria-label": "Top table", hidden: true }, caption, company, frame);
  /** @type {Awaited<ReturnType<typeof loadGame>> | undefined} */
  let loaded;
  /** @type {Tournament | undefined} */
  let latest;
  /** @type {{connection: Connection, table: TableHost} | undefined} */
  let watched;
  let [busy, timer, scale] = [false, 0, 1];
  /** Rooms that are over or shut to us, which the tournament may still list as playing. @type {Set<string | null>} */
  const done = new Set();

  loadGame(gameId).then(
    (game) => {
      if (signal.aborted) return game.sheet?.remove();
      loaded = game;
      pick();
    },
    () => null, // The standings can do without it.
  );
  const fitting = new ResizeObserver(() => {
    const { width, height } = LEAST[loaded?.game.layout && !loaded.game.table ? "layout" : "own"];
    scale = Math.min(1, frame.clientWidth / width, frame.clientHeight / height) || 1;
    stage.style.setProperty("--scale", String(scale));
  });
  fitting.observe(frame);
  signal.addEventListener("abort", () => {
    fitting.disconnect();
    clearTimeout(timer);
    drop();
    loaded?.sheet?.remove();
  });

  function drop() {
    watched?.connection.close();
    watched?.table.unmount();
    watched = undefined;
  }

  function pick() {
    if (!latest?.watchable || !loaded || busy) return;
    const own = latest.me?.standing?.entrant;
    // The viewer's own table would put their hand on the wall.
    const next = unfinished(roundInPlay(latest)).find(({ status, room, entrants }) => status === "playing" && !done.has(room) && entrants.every((each) => each !== own));
    if (!next?.room) return;
    const entrants = byNumber(latest);
    const sides = sidesAt(next).map((side) => side.entrants.map((entrant) => entrants.get(entrant)?.name).join(" & "));
    watch(next.room, `Round ${latest.round}, table ${next.table}`, sides.join(" v "), loaded);
  }

  /** @param {string} room @param {string} place @param {string} names @param {NonNullable<typeof loaded>} parts */
  function watch(room, place, names, { game, module }) {
    drop();
    busy = true;
    const moveOn = () => {
      if (done.has(room)) return;
      done.add(room);
      timer = window.setTimeout(() => {
        busy = false;
        pick();
      }, RESULT_SHOWN_MS);
    };
    /** @param {GameEvent[]} events @param {boolean} live */
    const changed = (events, live) => {
      const { state } = connection;
      if (!state) return;
      element.hidden = false;
      if (!table.element.isConnected) fill(stage, table.element);
      fill(caption, place, el("span", state.outcome ? verdict(state, state.outcome, game) : "Live"));
      fill(company, names);
      table.remember(events);
      // On a table that is scaled down, flying cards would miss their places.
      table.render(state, live && scale === 1 ? events.filter((event) => !isRoomEvent(event)) : []);
      if (state.outcome) moveOn();
    };
    const connection = new Connection(room, identity(), { changed, presence() {}, linked() {}, refused() {}, ended: moveOn });
    const table = new TableHost(module, {
      game,
      send: (move) => connection.send({ type: "move", move }),
      gameTime: () => connection.gameTime(),
      hint: () => Promise.reject(new Error("A tournament has no hints.")),
    });
    watched = { connection, table };
  }

  /** @param {Tournament} tournament */
  function update(tournament) {
    latest = tournament;
    pick();
  }

  return { element, update };
}
