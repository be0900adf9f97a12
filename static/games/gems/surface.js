/** What both gem tables stand on: drawing in place, presses, keys and motion. */

import { el } from "../../lib/dom.js";
import { listenForKeys } from "../../lib/keyboard.js";
import { motionWanted, survey } from "../../lib/motion.js";
import { patchChildren } from "../../lib/patch.js";
import { listenForPresses } from "../../lib/presses.js";
import { showMove } from "./flights.js";

/** @import {GameEvent} from "../../lib/types.js" */
/** @import {Scene} from "./types.js" */

const MOVES = ["take", "give_back", "reserve", "buy", "buy_all", "noble", "pass"];
const MOST_MOVES_ANIMATED = 4;

/**
 * @param {HTMLElement} root
 * @param {{regions: () => Node[], press: (action: string, value: string) => void}} table
 */
export function mountSurface(root, { regions, press }) {
  const layout = el("div", { class: "gem-layout" });
  const layer = el("div", { class: "gem-air", "aria-hidden": true });
  const element = el("div", { class: "gem-table" }, layout, layer);
  const mounted = new AbortController();
  const keyboard = listenForKeys(element, mounted.signal);
  /** @type {Map<number, GameEvent>} */
  const lastMoves = new Map();
  const draw = () => keyboard.keepingFocus(() => patchChildren(layout, regions()));

  listenForPresses(layout, (action, value) => {
    press(action, value);
    draw();
  });
  root.append(element);

  return {
    element,
    lastMoves,
    draw,

    /** Draws a new state, and shows the moves that led to it. @param {Scene} scene @param {GameEvent[]} events */
    advance(scene, events) {
      const moves = events.filter(({ type }) => MOVES.includes(type));
      for (const move of moves) if (move.seat !== null) lastMoves.set(move.seat, move);
      if (!moves.length || !motionWanted()) return draw();
      const before = survey(element);
      draw();
      const stage = { layer, before, after: survey(element) };
      for (const move of moves.slice(-MOST_MOVES_ANIMATED)) showMove(scene, move, stage);
    },

    unmount() {
      mounted.abort();
      element.remove();
    },
  };
}
