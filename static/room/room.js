/** The room page: connects, loads the game's table, and passes on what the server says. */
import { handOverLine } from "../events/commands.js";
import { roomPart } from "../events/reading.js";
import { refusalLine } from "../events/wording.js";
import { el, fill } from "../lib/dom.js";
import { navigate, reopen } from "../lib/router.js";
import { SITE } from "../lib/site.js";
import { roomUrl } from "../lib/urls.js";
import { api, messageOf } from "../net/api.js";
import { Connection } from "../net/connection.js";
import { forget, identity, recall } from "../net/identity.js";
import { setTitle, unlockSound } from "../ui/attention.js";
import { button } from "../ui/button.js";
import { nameForm } from "../ui/forms.js";
import { toast } from "../ui/messages.js";
import { showNotice } from "../ui/notice.js";
import { topBar } from "../ui/top-bar.js";
import { arrive, goAndSit } from "./arrival.js";
import { codeForm } from "./code-form.js";
import { linkBanner } from "./link-banner.js";
import { nextRoomName } from "./rematch.js";
import { RoomView } from "./room-view.js";
import { ownSeat } from "./scene.js";
import { isSeeking, keepSeeking, withoutTheSearch } from "./search.js";
import { Story } from "./story.js";
import { loadGame, TableHost } from "./table-host.js";

/** @import { Command, GameEvent, GameInfo, Refusal, RoomState } from "../lib/types.js" */

/** @param {HTMLElement} root @param {string} code @param {AbortSignal} signal @param {() => Promise<{attend: import("./types.js").Attend}>} loadFixture */
export function showRoom(root, code, signal, loadFixture) {
  const me = identity();
  const banner = linkBanner(() => connection.retryNow());
  /** @type {{game: GameInfo, table: TableHost, view: RoomView, sheet: HTMLElement | null} | null} */
  let shown = null;
  /** @type {RoomState | null} */
  let previous = null;
  /** Events that came while the table was loading. @type {GameEvent[]} */
  let backlog = [];
  const story = new Story();
  /** @type {import("./types.js").Fixture | undefined} */
  let fixture;
  let arriving = false;
  let stopped = false;
  /** @type {Promise<typeof import("./waiting-room.js") | void> | undefined} */
  let waiting;

  const connection = new Connection(code, me, { changed, presence: refresh, linked: banner.set, refused, ended });
  const seek = keepSeeking(connection, signal);
  const current = () => /** @type {RoomState} */ (connection.state);
  /** @param {{game: GameInfo, table: TableHost}} loaded */
  const scene = ({ game, table }) => ({ state: current(), game, me, connection, arriving, story, table, fixture, redraw: refresh });

  setTitle(`Room ${code}`);
  fill(root, topBar(null), el("main", { class: "loading felt", tabindex: -1 }, el("p", "Finding your table…")));
  unlockSound(signal);
  signal.addEventListener("abort", stop);

  /** @param {GameEvent[]} events @param {boolean} live */
  function changed(events, live) {
    const [before, state] = [previous, (previous = current())];
    story.add(events, before, state);
    if (!before) begin(state);
    // Only a rematch that is news is followed, so an old result can still be visited.
    else if (state.next_room && !before.next_room) {
      const seat = ownSeat({ state, me });
      if (seat === null) return navigate(roomUrl(state.next_room));
      // Sitting down can start a clock and stake a rating, so in a clocked room each player decides.
      if (!state.clock || connection.askedForRematch) return goAndSit(state.next_room);
      toast(`The next game is ready. Press “Go to ${nextRoomName(story)}” when you are.`);
    }
    if (before) tellOfSeats(events, before);
    if (me) seek();
    const news = withoutTheSearch(events, state, live);
    if (shown) shown.view.show(scene(shown), news, live);
    else backlog = backlog.concat(news);
  }

  /** Changes of seat that the log alone would let slip by. @param {GameEvent[]} events @param {RoomState} before */
  function tellOfSeats(events, before) {
    for (const { type, seat, name, replaces } of events.map(roomPart)) {
      if (replaces) toast(handOverLine(name, replaces));
      if (type === "cover" && seat === before.seat && current().status === "not_started") toast("The host freed your seat while you were away.");
    }
  }

  /** @param {RoomState} state */
  function begin(state) {
    if (state.status === "not_started") waiting = import("./waiting-room.js").catch(failToLoad);
    const arrival = me && arrive(connection, state, me.player);
    arriving = Boolean(arrival);
    arrival?.then(() => {
      arriving = false;
      refresh();
    });
    Promise.all([loadGame(state.game), state.tournament && loadFixture()]).then(([loaded, part]) => {
      if (state.tournament && !stopped) fixture = part?.attend(state.tournament, loaded.game, refresh, signal);
      mount(loaded);
    }, failToLoad);
  }

  /** @param {Awaited<ReturnType<typeof loadGame>>} loaded */
  async function mount({ game, module, sheet }) {
    const drawWaiting = (await waiting)?.waitingRoom;
    if (stopped) return sheet?.remove();
    const table = new TableHost(module, {
      game,
      send: (move, { seen = true } = {}) => connection.send({ type: "move", move, seen: seen ? current().seq : undefined }),
      gameTime: () => connection.gameTime(),
      hint: () => api(`rooms/${code}/hint`, { token: me?.token }),
    });
    shown = { game, table, sheet, view: new RoomView(root, scene({ game, table }), table, drawWaiting) };
    shown.view.show(scene(shown), backlog, false);
    root.querySelector(".door:not([hidden])")?.querySelector("input")?.focus();
  }

  function refresh() {
    if (!stopped) shown?.view.refresh(scene(shown));
  }

  /** @param {Refusal} error @param {Command} [command] */
  function refused(error, command) {
    if (error.code === "room_full" && isSeeking(code)) return;
    if (error.code === "stale") return toast(story.whyStale(command?.seen ?? 0, current()), "refusal");
    const explained = command?.type === "move" && shown?.table.explain(error, command.move, current());
    toast(explained || refusalLine(error), "refusal");
  }

  /** @param {unknown} error */
  function failToLoad(error) {
    if (stopped) return;
    stop();
    // A module that failed to load is only fetched again by a fresh page.
    showNotice(root, "The table didn’t load", messageOf(error), button("Try again", () => location.reload(), { kind: "primary" }));
  }

  /** @param {Refusal} why */
  function ended(why) {
    stop();
    if (why.code === "no_such_room") {
      const advice = `There is no room ${code} here. Check the code, or ask for the link again.`;
      const explain = () => void (signal.aborted || showNotice(root, "No such room", advice, codeForm()));
      return void import("../net/other-kind.js").then(({ lookAmong }) => lookAmong("tournaments", code, signal, explain), explain);
    }
    if (why.code === "banned") return showNotice(root, "You are banned", why.message);
    if (why.code !== "unauthorized") return showNotice(root, "This room can’t be opened", why.message);
    if (!me) return showNotice(root, "This game is private", why.message, nameForm("Sign in", reopen));
    if (SITE.ownSignIn) {
      showNotice(root, "Your sign-in has changed", why.message, button("Carry on", () => location.reload(), { kind: "primary" }));
      return void recall().catch(() => null);
    }
    forget(me);
    const text = "It doesn’t recognise the player saved in this browser. You may have been signed out from another device, or the server may have been reset. You can carry on as a new one.";
    showNotice(root, "This server no longer knows you", text, button("Carry on", reopen, { kind: "primary" }));
  }

  function stop() {
    if (stopped) return;
    stopped = true;
    connection.close();
    banner.remove();
    shown?.view.close();
    shown?.sheet?.remove();
  }
}
