/** Puts a move together, one press at a time, within what `legal` offers. */

import { minus, plus, total, within, WILD } from "./counting.js";
import { colorName } from "./words.js";

/** @import {Draft, Gems, Scene} from "./types.js" */

/** @returns {Draft} */
export function emptyDraft() {
  return { taking: {}, giving: null, cards: [], deck: null, noble: null, swaps: {}, notice: "" };
}

/** Whether these gems are all or part of a legal move. @param {Scene} scene @param {string} type @param {Gems} gems */
export function leadsTo(scene, type, gems) {
  return scene.legal(type).some((move) => within(gems, move.gems));
}

/** Whether these gems are exactly a legal move. @param {Scene} scene @param {string} type @param {Gems} gems */
export function completes(scene, type, gems) {
  return scene.legal(type).some((move) => within(gems, move.gems) && within(move.gems, gems));
}

/**
 * Adds one gem of a colour if it fits, or else puts that colour back. Null if neither can be done.
 * @param {Gems} picked
 * @param {string} color
 * @param {(gems: Gems) => boolean} fits
 */
export function toggleGem(picked, color, fits) {
  const more = plus(picked, { [color]: 1 });
  if (fits(more)) return more;
  return picked[color] ? minus(picked, { [color]: picked[color] }) : null;
}

/** A press on a pile in the bank. @param {Scene} scene @param {Gems} taking @param {string} color */
export function pressPile(scene, taking, color) {
  const toggled = toggleGem(taking, color, (gems) => leadsTo(scene, "take", gems));
  return { taking: toggled ?? taking, notice: toggled ? "" : whyNot(scene, taking, color) };
}

/** @param {Scene} scene @param {Gems} taking @param {string} color */
function whyNot(scene, taking, color) {
  if (color === WILD) return "A wild comes only with a reserved card.";
  if (!scene.view.bank[color]) return `The bank has no ${colorName(color)} gems left.`;
  if (total(taking)) return "That gem does not fit with the ones you picked. Put one back first.";
  return "You have no room for those gems. Buy a card, or give some back.";
}
