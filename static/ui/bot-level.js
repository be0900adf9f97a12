/** How well bots should play. The choice is remembered for each game. */
import { el } from "../lib/dom.js";
import { browserShelf } from "../lib/storage.js";
import { humanized } from "../lib/words.js";

/** @import { GameInfo } from "../lib/types.js" */

const LEVELS = ["easy", "medium", "hard", "expert"];

/** A level that a game lacks is not offered, but for random play as the only thing below `hard`. @param {string[]} bots */
const levelsOf = (bots) => LEVELS.filter((level) => bots.includes(level) || (level === "easy" && !bots.includes("medium")));

/** The level last chosen, or the nearest below it. @param {GameInfo} game @param {string[]} bots A room's `bot_levels`, if there is a room. */
export function botLevel(game, bots = game.bots, unchosen = "easy") {
  const wanted = LEVELS.indexOf(browserShelf.get(`bot-level:${game.id}`) ?? unchosen);
  return levelsOf(bots).findLast((level) => LEVELS.indexOf(level) <= wanted) ?? levelsOf(bots)[0];
}

/** Null where there is nothing to choose. @param {GameInfo} game @param {string[]} bots */
export function levelPicker(game, bots = game.bots) {
  const levels = levelsOf(bots);
  if (levels.length < 2) return null;
  /** @param {{target: HTMLSelectElement}} change */
  const onchange = ({ target }) => browserShelf.set(`bot-level:${game.id}`, target.value);
  return el(
    "select",
    { class: "bot-level", "aria-label": "Bot level", dataset: { key: "bot-level" }, onchange },
    levels.map((level) => el("option", { value: level, selected: level === botLevel(game, bots) }, humanized(level))),
  );
}
