/** The bar under a card table: what to do next, and the buttons that do it. */

import { el } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { control, isActing, nameOf } from "./pieces.js";

/** @import {Child, Props} from "../lib/dom.js" */
/** @import {RoomState} from "../lib/types.js" */
/** @typedef {{title: string, detail?: string, buttons?: Child}} Prompt */

/**
 * @param {RoomState} state
 * @param {() => Prompt} prompt Asked only while the game runs.
 * @param {string} [notice] Shown in place of the prompt's detail, and read out.
 */
export function drawBar(state, prompt, notice) {
  const { title, detail, buttons } = state.status === "in_progress" ? prompt() : stopped(state);
  return el(
    "div",
    { class: ["card-bar", isActing(state) && "acting"], role: "group", "aria-label": "Your move", "data-key": "bar" },
    el("div", { class: "card-prompt" }, el("strong", title), el("span", !notice && detail), el("b", { role: "status" }, notice)),
    el("div", { class: "card-buttons" }, buttons),
  );
}

/**
 * One that `leads` takes the keyboard's focus when it appears.
 * @param {string} action
 * @param {Child} label
 * @param {{key: string, value?: string, ready?: boolean, primary?: boolean, leads?: boolean, props?: Props}} how
 */
export function barButton(action, label, { key, value = "", ready = true, primary = false, leads = false, props }) {
  const look = { class: ["button", primary && "primary"], "aria-disabled": !ready, "aria-keyshortcuts": key, "data-lead": leads };
  return control(action, value, { ...look, ...props }, label, el("kbd", { "aria-hidden": true }, key.replace("Escape", "Esc")));
}

export const playButton = () => barButton("play", "Play", { key: "P", primary: true, leads: true });

export const cancelButton = () => barButton("cancel", "Cancel", { key: "Escape" });

/** @param {RoomState} state */
export function waitingFor(state) {
  const names = state.to_act.map((seat) => nameOf(state, seat));
  return `Waiting for ${names.length > 3 ? `${names.length} players` : listed(names)}`;
}

/** @param {RoomState} state @returns {Prompt} */
function stopped(state) {
  if (!state.outcome) return { title: "The game is paused" };
  const names = state.outcome.winners.map((seat) => nameOf(state, seat));
  return { title: "The game is over", detail: names.length ? `Won by ${listed(names)}.` : "Nobody won." };
}
