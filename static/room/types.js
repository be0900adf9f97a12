/** What a tournament adds to its rooms. It is loaded only for those. */

/** @import { Child } from "../lib/dom.js" */
/** @import { GameInfo, RoomState } from "../lib/types.js" */

/**
 * @typedef {object} Fixture
 * @property {(state: RoomState) => boolean} calls Whether its player was brought here, and has not looked yet.
 * @property {(state: RoomState) => HTMLElement} strip
 * @property {() => Child} waiting
 * @property {(state: RoomState) => string | null} whyItEnded Null if the game ended as any other would.
 * @property {(state: RoomState) => Child} onward What comes after the result.
 */

/** @typedef {(place: NonNullable<RoomState["tournament"]>, game: GameInfo, redraw: () => void, signal: AbortSignal) => Fixture} Attend */

export {};
