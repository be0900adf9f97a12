/** What a table of playing cards stands on: drawing in place, presses, keys, one move at a time, and motion. */

import { el } from "../lib/dom.js";
import { listenForKeys } from "../lib/keyboard.js";
import { motionWanted, survey } from "../lib/motion.js";
import { patchChildren } from "../lib/patch.js";
import { listenForPresses } from "../lib/presses.js";
import { Stage } from "./stage.js";

/** @import {GameEvent, Move, TableContext} from "../lib/types.js" */

const MOST_MOVES_ANIMATED = 4;

/**
 * @typedef {object} CardTable
 * @property {string} name The class of its layout.
 * @property {() => Node[]} regions
 * @property {(action: string, value: string) => void} press
 * @property {(event: GameEvent, stage: Stage) => void} animate
 */

/** @param {HTMLElement} root @param {TableContext} context @param {CardTable} table */
export function mountSurface(root, context, { name, regions, press, animate }) {
  const layout = el("div", { class: ["card-layout", name] });
  const layer = el("div", { class: "card-air", "aria-hidden": true });
  const element = el("div", { class: "card-table" }, layout, layer);
  const mounted = new AbortController();
  const keyboard = listenForKeys(element, mounted.signal);
  let sending = false;

  function draw() {
    if (mounted.signal.aborted) return;
    element.setAttribute("aria-busy", String(sending));
    keyboard.keepingFocus(() => patchChildren(layout, regions()));
  }

  listenForPresses(layout, (action, value) => {
    press(action, value);
    draw();
  });
  root.append(element);

  return {
    draw,

    /**
     * Resolves to null, having sent nothing, while an earlier move awaits its answer.
     * @param {Move} move
     * @param {{seen?: boolean}} [how]
     */
    async send(move, how) {
      if (sending) return null;
      sending = true;
      const result = await context.send(move, how);
      sending = false;
      draw();
      return result;
    },

    /** Draws a new state, and shows the moves that led to it. @param {GameEvent[]} events */
    advance(events) {
      if (!events.length || !motionWanted()) return draw();
      const before = survey(element);
      draw();
      const stage = new Stage(layer, before, survey(element));
      for (const event of events.slice(-MOST_MOVES_ANIMATED)) animate(event, stage);
    },

    unmount() {
      mounted.abort();
      element.remove();
    },
  };
}
