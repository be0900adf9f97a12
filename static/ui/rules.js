import { el } from "../lib/dom.js";
import { openDialog } from "./dialog.js";

/** @param {import("../lib/types.js").GameInfo} game With its `rules`. */
export function showRules(game) {
  const paragraphs = (game.rules || game.summary).split(/\n\s*\n/).map((text) => el("p", text));
  openDialog(`How to play ${game.title}`, paragraphs).classList.add("rules");
}
