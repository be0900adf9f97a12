/** Small pieces of English. */

const lists = new Intl.ListFormat("en-GB");

/** @param {string[]} names */
export const listed = (names) => lists.format(names);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** "take_cooldown" becomes "Take cooldown". @param {string} identifier */
export const humanized = (identifier) => identifier.replace(/[_-]/g, " ").replace(/^./, (first) => first.toUpperCase());
