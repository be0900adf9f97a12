/** The shapes that the server sends, and the contract between the page and a game's table. */

/** @import * as wire from "../client/types.js" */

/** @typedef {wire.Seat} Seat */
/** @typedef {wire.Outcome} Outcome */
/** @typedef {wire.Move} Move */
/** @typedef {wire.AnyCommand} Command */
/** @typedef {wire.Reason & {[field: string]: any}} Refusal */
/** @typedef {wire.Presence} Presence */
/** @typedef {Omit<wire.ListedRoom, "created_at">} RoomSummary */
/** @typedef {wire.GameEvent} GameEvent */
/** @typedef {wire.Result} Result */

/**
 * @template [View=any]
 * @template [Private=any]
 * @typedef {wire.RoomState<View, Private> & {replay?: boolean, better?: {move: Move, words: string, picks: string[]}}} RoomState
 */

/**
 * @typedef {{
 *   type?: string | string[], title?: string, description?: string, default?: any, enum?: any[],
 *   minimum?: number, maximum?: number, exclusiveMinimum?: number, exclusiveMaximum?: number, properties?: Record<string, Schema>, anyOf?: Schema[],
 *   $ref?: string, $defs?: Record<string, Schema>,
 * }} Schema
 */

/**
 * @typedef {{
 *   id: string, title: string, summary: string, min_seats: number, max_seats: number,
 *   usual_seats: number | null, minutes: number | null, teams?: Record<number, number[]>,
 *   lowest_wins: boolean, bots: string[], options: Schema, table: string | null, rules?: string, [field: string]: any,
 * }} GameInfo
 */

/**
 * @typedef {object} TableContext
 * @property {GameInfo} game
 * @property {(move: Move, how?: {seen?: boolean}) => Promise<Result>} send Never rejects; the page shows refusals.
 * @property {() => number} gameTime The game time now, in milliseconds.
 * @property {() => GameEvent[]} pastMoves The latest moves that stand, oldest first, with those made before the page was opened.
 * @property {() => Promise<{seq: number, [field: string]: any}>} hint The game's advice at `seq`. Rejects with the reason.
 */

/**
 * @typedef {object} Table
 * @property {(state: RoomState, events: GameEvent[]) => void} render
 * @property {(event: GameEvent, state: RoomState) => string | null} describe
 * @property {(error: Refusal, move: Move, state: RoomState) => string | null} [explain]
 * @property {() => void} unmount
 */

export {};
