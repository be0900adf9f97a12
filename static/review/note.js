/** What the review has to say about the position on show. */
import { plainText } from "../layout/words.js";
import { el } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { counted, humanized } from "../lib/words.js";
import { percent, points, sign } from "./findings.js";
import { NO_MISTAKES } from "./summary.js";

/** @import { RoomState } from "../lib/types.js" */
/** @import { Choice, Finding } from "./types.js" */

/** @param {Finding} finding @param {RoomState} state @param {string} line What the log says of its move. */
export function aboutFinding({ kind, seat, move, change, mistake }, state, line) {
  const name = el("bdi", nameAt(state, seat));
  const title = el("p", { class: "review-title" }, sign(kind), el("strong", mistake ? `${humanized(kind)} by ` : "Luck for ", name), " ", el("small", `Move ${move}`));
  if (!mistake) return [title, el("p", `The cards that came up added ${counted(points(change), "point")} to their chance. `, el("span", { class: "soft" }, line))];
  /** @param {string} label @param {Choice} choice */
  const row = (label, { words, chance }) =>
    el("p", { class: ["review-move", label.toLowerCase()] }, el("small", label), " ", el("span", plainText(words, state)), " ", el("b", percent(chance)));
  return [title, row("Played", mistake.played), row("Better", mistake.better)];
}

/** @param {number} move @param {string} line What the log says of it. */
export const aboutMove = (move, line) => [el("p", { class: "review-title" }, el("strong", `Move ${move}`)), el("p", line)];

/** @param {number} mistakes How many are listed. */
export const atTheDeal = (mistakes) => [
  el("p", { class: "review-title" }, el("strong", mistakes ? `${counted(mistakes, "move")} to learn from` : NO_MISTAKES)),
  el("p", { class: "soft" }, "Drag along the chart to go through the game."),
];
