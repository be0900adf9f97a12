/** Loads a game's own table, and gives it a place on the page. */
import { el } from "../lib/dom.js";
import { siteUrl } from "../lib/urls.js";
import { api } from "../net/api.js";
import { SeatLabels } from "./seat-labels.js";

/** @import { GameEvent, GameInfo, Move, Refusal, RoomState, Table, TableContext } from "../lib/types.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{stylesheet?: string, mountTable: (root: HTMLElement, context: TableContext) => Table}} TableModule */

/** @param {string} id @returns {Promise<{game: GameInfo, module: TableModule, sheet: HTMLElement | null}>} */
export async function loadGame(id) {
  const game = await api(`games/${encodeURIComponent(id)}`);
  const module = await import(game.table ? siteUrl(game.table) : "../generic/table.js");
  const sheet = module.stylesheet ? el("link", { rel: "stylesheet", href: module.stylesheet }) : null;
  if (sheet) {
    await new Promise((resolve, reject) => {
      sheet.onload = resolve;
      sheet.onerror = () => reject(new Error("The table’s stylesheet did not arrive."));
      document.head.append(sheet);
    });
  }
  return { game, module, sheet };
}

export class TableHost {
  element = el("div", { class: "table-root" });
  /** @type {Table | null} */
  #table = null;
  /** @type {Scene | null} */
  #scene = null;
  #labels = new SeatLabels(this.element);
  #module;

  /** @param {TableModule} module */
  constructor(module) {
    this.#module = module;
  }

  /** @param {Scene} scene @param {GameEvent[]} events */
  render(scene, events) {
    this.#scene = scene;
    if (scene.state.view === null) return;
    this.#table ??= this.#mount(scene);
    this.#table.render(scene.state, events);
    this.#labels.show(scene);
  }

  labelSeats() {
    this.#labels.draw();
  }

  /** @param {GameEvent} event @param {RoomState} state */
  describe(event, state) {
    return this.#table?.describe(event, state) ?? null;
  }

  /** @param {Refusal} error @param {Move} move @param {RoomState} state */
  explain(error, move, state) {
    return this.#table?.explain?.(error, move, state) ?? null;
  }

  /** The next `render` mounts a new table, which remembers nothing of this one. */
  unmount() {
    this.#labels.stop();
    this.#table?.unmount();
    this.#table = null;
    this.element.replaceChildren();
  }

  /** @param {Scene} scene */
  #mount({ game, connection, state, me }) {
    return this.#module.mountTable(this.element, {
      game,
      send: (move, { seen = true } = {}) => connection.send({ type: "move", move, seen: seen ? this.#scene?.state.seq : undefined }),
      gameTime: () => connection.gameTime(),
      hint: () => api(`rooms/${state.room}/hint`, { token: me?.token }),
    });
  }
}
