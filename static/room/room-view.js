/** Lays out a room, and keeps each part in step with its state. */
import { isRoomEvent, roomPart } from "../events/reading.js";
import { showRules } from "../games/rules.js";
import { el, fill } from "../lib/dom.js";
import { motionWanted } from "../lib/motion.js";
import { reopen } from "../lib/router.js";
import { isMyTurn, verdict } from "../lib/seats.js";
import { chime, setTitle } from "../ui/attention.js";
import { iconButton } from "../ui/icons.js";
import { announce } from "../ui/messages.js";
import { soundSwitch, themeSwitch, topBar } from "../ui/top-bar.js";
import { Menu } from "./menu.js";
import { pausePanel, resultPanel } from "./overlays.js";
import { SeatLabels } from "./seat-labels.js";
import { Side } from "./side.js";
import { downtimeLine, standing } from "./standing.js";
import { mustAnswer } from "./take-back.js";

/** @import { GameEvent } from "../lib/types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { waitingRoom } from "./waiting-room.js" */

const LAST_MOVE_SHOWN_MS = 1700;
const SHOWDOWN_SHOWN_MS = 6000;

export class RoomView {
  #stage = el("div", { class: "stage felt" });
  #overlay = el("div", { class: "overlay", hidden: true, "data-keep": true });
  #standing = el("div", { class: "standing", "data-keep": true });
  #menu = new Menu();
  /** @type {ReturnType<typeof waitingRoom> | null} */
  #waiting = null;
  #resultAside = false;
  /** Runs while the result waits for the deciding move to be seen. */
  #lingering = 0;
  #place = el("div", { class: "place", "data-keep": true });
  #scene;
  #table;
  #labels;
  #side;
  #drawWaiting;

  /**
   * @param {HTMLElement} root @param {Scene} scene @param {import("./table-host.js").TableHost} table
   * @param {typeof waitingRoom} [drawWaiting] A room that has started does without it.
   */
  constructor(root, scene, table, drawWaiting) {
    this.#drawWaiting = drawWaiting;
    this.#scene = scene;
    this.#table = table;
    this.#labels = new SeatLabels(table.element);
    this.#side = new Side(scene.connection, table);
    // On a phone, a table that must not scroll has what the notices above it leave.
    new ResizeObserver(() => this.#stage.style.setProperty("--standing-height", `${this.#standing.offsetHeight}px`)).observe(this.#standing);
    const { game } = scene;
    fill(
      root,
      topBar(
        this.#place,
        this.#side.shortcut,
        iconButton("help", "How to play", { onclick: () => showRules(game) }),
        soundSwitch(),
        themeSwitch(),
        iconButton("menu", "Table menu", { onclick: () => this.#menu.open(this.#scene) }),
      ),
      el("main", { class: "room", tabindex: -1 }, this.#standing, this.#stage, this.#side.element),
    );
  }

  /** Shows a new state. @param {Scene} scene @param {GameEvent[]} events @param {boolean} live */
  show(scene, events, live) {
    const before = this.#scene.state;
    const { state, game } = scene;
    if (state.status === "not_started") {
      if (!this.#drawWaiting) return reopen(); // The server is back from an older backup.
      if (!this.#waiting) fill(this.#stage, (this.#waiting = this.#drawWaiting(scene)).element);
    } else if (!this.#table.element.isConnected) {
      this.#waiting = null;
      fill(this.#stage, this.#table.element, this.#overlay);
      scrollTo(0, 0);
    }
    if (live && state.outcome && !before.outcome && !events.every(isRoomEvent) && motionWanted()) {
      const showdown = state.layout?.summary?.lines?.some((/** @type {unknown} */ line) => typeof line !== "string");
      this.#lingering = window.setTimeout(() => this.#showResult(), showdown ? SHOWDOWN_SHOWN_MS : LAST_MOVE_SHOWN_MS);
    }
    this.refresh(scene);
    // A table may remember the last moves, and no rule of its own tells it that they never happened.
    if (events.some((event) => roomPart(event).undone)) this.#table.unmount();
    this.#table.remember(events);
    this.#table.render(state, live ? events.filter((event) => !isRoomEvent(event)) : []);
    this.#labels.draw();
    this.#side.add(scene, events, live);
    setTitle(game.title, scene.fixture?.calls(state) || isMyTurn(state));
    if (isMyTurn(state) && !isMyTurn(before)) {
      chime();
      announce("Your turn.");
    }
    if (mustAnswer(state) && !mustAnswer(before)) chime();
    if (!live && downtimeLine(scene)) announce(downtimeLine(scene));
    if (state.outcome && !before.outcome) announce(verdict(state, state.outcome, scene.game));
    // Not straight onto a button: a key pressed for the last move must not ask for a rematch.
    if (state.status !== before.status && !this.#overlay.hidden) this.#focusOverlay();
  }

  /** Redraws what surrounds the table, as when someone comes or goes. @param {Scene} scene */
  refresh(scene) {
    this.#scene = scene;
    const { status, outcome } = scene.state;
    const showing = outcome && !this.#resultAside && !this.#lingering ? "result" : status === "paused" ? "pause" : null;
    const focused = document.activeElement;
    fill(this.#place, ...heading(scene));
    fill(
      this.#overlay,
      showing === "pause" && pausePanel(scene),
      showing === "result" && outcome && resultPanel(scene, outcome, () => this.#putResultAside(true), () => this.refresh(this.#scene)),
    );
    this.#overlay.hidden = !showing;
    this.#table.element.inert = Boolean(showing);
    fill(this.#standing, scene.fixture?.strip(scene.state), standing(scene, this.#resultAside ? () => this.#putResultAside(false) : null));
    this.#waiting?.update(scene);
    this.#menu.update(scene);
    this.#side.update(scene);
    this.#labels.show(scene);
    // A button that has done its job is gone, and the keyboard should not have to start from the top bar.
    if (focused && !focused.getClientRects().length && [focused, document.body].includes(document.activeElement ?? focused)) {
      this.#stage.closest("main")?.focus({ preventScroll: true });
    }
  }

  close() {
    clearTimeout(this.#lingering);
    this.#labels.stop();
    this.#table.unmount();
  }

  #showResult() {
    this.#lingering = 0;
    this.refresh(this.#scene);
    this.#focusOverlay();
  }

  /** @param {boolean} aside */
  #putResultAside(aside) {
    this.#resultAside = aside;
    this.refresh(this.#scene);
    if (!aside) return this.#focusOverlay();
    // On a phone, the button that does this may have been scrolled to.
    scrollTo(0, 0);
    this.#standing.querySelector("button")?.focus();
  }

  #focusOverlay() {
    if (document.activeElement instanceof HTMLInputElement) return;
    this.#overlay.tabIndex = -1;
    this.#overlay.focus({ preventScroll: true });
  }
}

/** @param {Scene} scene */
function heading({ game, state }) {
  return [
    el("h1", game.title),
    el("span", { class: "room-code" }, state.room),
    state.custom_deal && !state.tournament && el("span", { class: "tag", title: "The host chose this deal." }, "Custom deal"),
    state.rated && el("span", { class: "tag", title: "The result changes the players’ ratings." }, "Rated"),
  ];
}
