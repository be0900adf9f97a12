/** The shapes that the server sends, and the contract between the page and a game's table. */

/**
 * @typedef {object} Seat
 * @property {string} player
 * @property {string} name
 * @property {boolean} bot
 * @property {string} [level]
 * @property {string} [stands_for] The player whose seat this bot is minding.
 * @property {"left" | "away" | "kicked" | "resigned" | "timeout"} [absence]
 * @property {boolean} [silenced] Whether its resigned player was removed too.
 * @property {boolean} [offered] Whether a latecomer may take this seat.
 */

/** @typedef {{winners: number[], scores: number[], ranks: number[], reason: string}} Outcome */
/** @typedef {{type: string, [field: string]: any}} Move */
/** @typedef {{type: string, [field: string]: any}} Command */
/** @typedef {{code: string, message: string, [field: string]: any}} Refusal */
/** @typedef {{players: string[], spectators: number, host_gone?: boolean}} Presence */

/**
 * @typedef {object} RoomSummary
 * @property {string} room
 * @property {string} game
 * @property {"not_started" | "in_progress" | "paused" | "completed"} status
 * @property {string} host
 * @property {(Seat | null)[]} seats
 * @property {({player: string, name: string} | null)[]} kept
 * @property {boolean} public
 * @property {boolean} rated
 * @property {boolean} restored
 * @property {Outcome | null} outcome
 * @property {string | null} [host_name] In a list, as are the rest. A room that an earlier release listed lacks them.
 * @property {{turn_s?: number, total_s?: number, increment_s?: number, on_timeout?: string} | null} [clock]
 * @property {Record<string, any>} [options]
 * @property {boolean} [custom_deal]
 * @property {boolean} [custom_cards]
 */

/**
 * @template [View=any]
 * @template [Private=any]
 * @typedef {RoomSummary & {
 *   seq: number, t: number, seat: number | null, options: Record<string, any>,
 *   commitment: string | null, custom_deal: boolean, view: View, private: Private | null,
 *   clock: {turn_s?: number, total_s?: number, increment_s?: number, on_timeout?: string, left_ms: number[]} | null,
 *   may_take_back: number[], take_back: {seat: number, waiting: number[], moves: number[]} | null,
 *   ranges?: {move: Move, field: string, least: number, most: number}[],
 *   barred: string[], made_rated: boolean, refereed: boolean,
 *   tournament: {tournament: string, round: number, table: number, pace_s: number, sealed: boolean, dealt: boolean, forfeits: (string | null)[]} | null,
 *   ready_check: {seq: number, waiting: number[]} | null, draw_seats: boolean,
 *   to_act: number[], legal: Move[], commands: string[], next_room: string | null, replay?: boolean, layout?: any, quick: boolean, continued: boolean,
 *   bot_levels: string[], reviewable: boolean, better?: {move: Move, words: string, picks: string[]},
 * }} RoomState
 */

/** @typedef {{seq: number, type: string, seat: number | null, steps?: Move[], game_fields?: string[], [field: string]: any}} GameEvent */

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
 * @typedef {{
 *   type: "result", id: string, ok: boolean, duplicate: boolean, seq?: number, error?: Refusal,
 *   seat?: number, next_room?: string,
 * }} Result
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
