/** Places a review's findings in the replay, and grades them. */
import { el } from "../lib/dom.js";
import { placeOf } from "../replay/source.js";

/** @import { Moment } from "../replay/types.js" */
/** @import { Finding, Review } from "./types.js" */

export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", luck: "✦" };

/** @param {number} chance */
export const points = (chance) => Math.round(chance * 100);

/** @param {number} chance */
export const percent = (chance) => `${points(chance)}%`;

/** @param {number} change */
export const signed = (change) => `${["−", "", "+"][Math.sign(points(change)) + 1]}${Math.abs(points(change))}`;

/** It decorates: the words beside it say the same. @param {Finding["kind"]} kind */
export const sign = (kind) => el("span", { class: ["finding-sign", kind], "aria-hidden": true }, SIGNS[kind]);

/** By the points as they are shown. @param {number} cost @returns {Finding["kind"]} */
const grade = (cost) => (points(cost) >= 20 ? "blunder" : points(cost) >= 10 ? "mistake" : "inaccuracy");

/** The mistakes, and then the lucky turns. @param {Review} review @param {Moment[]} moments @returns {Finding[]} */
export function findingsOf({ mistakes, luck }, moments) {
  /** @param {number} seq */
  const made = (seq) => ({ line: placeOf(moments, seq), move: moments[placeOf(moments, seq)].moves });
  const costly = mistakes.map((mistake) => {
    // So that the figures on show add up.
    const cost = (points(mistake.better.chance) - points(mistake.played.chance)) / 100;
    return { ...made(mistake.seq), kind: grade(cost), at: placeOf(moments, mistake.before), seat: mistake.seat, change: -cost, mistake };
  });
  const lucky = luck.map(({ seq, change }) => {
    const most = Math.max(...change);
    return { ...made(seq), kind: /** @type {const} */ ("luck"), at: placeOf(moments, seq), seat: change.indexOf(most), change: most };
  });
  return [...costly, ...lucky];
}

/** Each seat's chance at each position. @param {Review} review @param {Moment[]} moments */
export function chancesOf(review, moments) {
  const last = review.points.length - 1;
  let next = 0;
  return moments.map(({ state }, at) => {
    // A point may be for an entry that is no position, such as a line of chat.
    while (next <= last && review.points[next].seq < (moments[at + 1]?.state.seq ?? Infinity)) next++;
    return review.points[state.outcome ? last : Math.max(0, next - 1)].chances;
  });
}
