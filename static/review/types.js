/** The shapes of a review. Chances run from 0 to 1, and lists of them go by seat. */

/** @typedef {{move: import("../lib/types.js").Move, words: string, picks: string[], chance: number}} Choice */
/** @typedef {{seq: number, before: number, seat: number, cost: number, played: Choice, better: Choice}} Mistake */
/** @typedef {{done: number, moves: number}} Progress */

/**
 * @typedef {object} Review
 * @property {{seq: number, chances: number[]}[]} points Each holds until the next.
 * @property {Mistake[]} mistakes
 * @property {{seq: number, change: number[]}[]} luck
 * @property {{moves: number, mistakes: number, lost: number, luck: number}[]} seats
 */

/**
 * A mistake or a lucky turn, placed in the replay.
 * @typedef {object} Finding
 * @property {"inaccuracy" | "mistake" | "blunder" | "luck"} kind
 * @property {number} at The position that shows it: before a mistake, and after a lucky turn.
 * @property {number} line The position that its move led to.
 * @property {number} move The move's number.
 * @property {number} seat Who made the mistake, or gained most by the luck.
 * @property {number} change In that seat's chance.
 * @property {Mistake} [mistake]
 */

/**
 * What the review needs of the viewer.
 * @typedef {object} Viewer
 * @property {import("../replay/types.js").Source} source
 * @property {import("../lib/types.js").GameInfo} game
 * @property {import("../replay/types.js").Moment[]} moments
 * @property {HTMLElement[]} lines The log's, by position.
 * @property {number | null} seat Whose hand was shown first.
 * @property {(at: number, hand?: number) => void} go
 * @property {() => void} redraw Draws the table afresh.
 * @property {((seat: number) => Promise<unknown>) | null} tryAgain From the position on show, if the site allows it.
 */

export {};
