/** The shapes of a finished game. */

/** @import { Command, GameEvent, RoomState } from "../lib/types.js" */

/** @typedef {{seq: number, player: string | null, command: Command, dropped?: number[]}} Entry */

/**
 * @typedef {object} GameRecord
 * @property {string} seed
 * @property {(import("../lib/types.js").Seat | null)[]} seats
 * @property {string | null} commitment
 * @property {string[][]} shuffles
 * @property {number[] | null} [shuffled_at]
 * @property {Entry[]} entries
 */

/** @typedef {{event: GameEvent, fields: Partial<RoomState>, private: any[], scores: number[] | null, layout?: object}} Frame */
/** @typedef {{state: RoomState, frames: Frame[]}} Replay */

/**
 * A position that the viewer can stop at.
 * @typedef {object} Moment
 * @property {RoomState} state As a spectator saw it, but with the `layout` of whoever it was fetched for.
 * @property {GameEvent} event What led to it.
 * @property {any[]} hands What each seat alone saw.
 * @property {number[] | null} scores
 * @property {number} moves How many had been made.
 */

/**
 * Where a game came from.
 * @typedef {object} Source
 * @property {string | null} room Its code on this server, or null for a file.
 * @property {() => Promise<GameRecord>} record
 * @property {(seat: number | null) => Promise<Replay>} replay With the layouts of that seat, or of a spectator.
 * @property {Blob} [file] The record as it was on disk.
 * @property {{name: string, bytes: ArrayBuffer}} [kept] The same, for the history to hold.
 */

export {};
