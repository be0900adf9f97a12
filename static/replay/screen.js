/** A game's own table, made to show positions from the past. */
import { el } from "../lib/dom.js";
import { isRoomEvent, moveLine, roomLine } from "../room/wording.js";
import { toast } from "../ui/messages.js";

/** @import { GameInfo, Result, Table } from "../lib/types.js" */
/** @import { Moment } from "./types.js" */

const READ_ONLY = "This is a replay. Choose “Play on from here” to try a move.";

export class Screen {
  element = el("div", { class: "table-root" });
  #time = 0;
  #game;
  #module;
  /** @type {Table} */
  #table;

  /** @param {GameInfo} game @param {import("../room/table-host.js").TableModule} module */
  constructor(game, module) {
    this.#game = game;
    this.#module = module;
    this.#table = this.#mount();
  }

  /** @param {Moment} moment @param {number | null} seat @param {boolean} follows Whether it comes straight after the last one shown. */
  show({ state, event, hands }, seat, follows) {
    // A table remembers the moves that it was shown, which after a jump would be the wrong ones.
    if (!follows || event.undone) {
      this.#table.unmount();
      this.element.replaceChildren();
      this.#table = this.#mount();
    }
    this.#time = state.t;
    const seen = { ...state, seat, private: seat === null ? null : (hands?.[seat] ?? null), legal: [], replay: true };
    this.#table.render(seen, follows && !isRoomEvent(event) ? [event] : []);
  }

  /** A line of the log for each. @param {Moment[]} moments */
  describe(moments) {
    /** @type {number | null} */
    let asker = null;
    return moments.map(({ event, state }) => {
      if (event.type === "take_back") asker = event.seat;
      return isRoomEvent(event) ? roomLine(event, state, asker) : moveLine(this.#table.describe(event, state), event, state);
    });
  }

  unmount() {
    this.#table.unmount();
  }

  #mount() {
    /** @returns {Promise<Result>} */
    const send = async () => {
      toast(READ_ONLY);
      return { type: "result", id: "", ok: false, duplicate: false, error: { code: "wrong_status", message: READ_ONLY } };
    };
    const hint = () => Promise.reject(new Error(READ_ONLY));
    return this.#module.mountTable(this.element, { game: this.#game, send, hint, gameTime: () => this.#time });
  }
}
