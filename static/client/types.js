/** The shapes that travel, and the client's options. docs/protocol.md gives each field's meaning. */

/** @typedef {{player: string, name: string, bot: boolean}} Player */
/** @typedef {Player & {token: string}} Identity */
/** @typedef {"easy" | "medium" | "hard" | "expert"} Level */
/** @typedef {"not_started" | "in_progress" | "paused" | "completed"} Status */
/** @typedef {{type: string, [field: string]: any}} Move */
/** @typedef {{code: string, message: string}} Reason Why the server said no. */
/** @typedef {{winners: number[], scores: number[], ranks: number[], reason: string}} Outcome */
/** @typedef {{players: string[], spectators: number, host_gone?: boolean}} Presence */
/** @typedef {{turn_s?: number, total_s?: number, increment_s?: number, on_timeout?: "move" | "forfeit"}} ClockSettings */
/** @typedef {{seq: number, type: string, seat: number | null, steps?: Move[], game_fields?: string[], [field: string]: any}} GameEvent */

/**
 * @typedef {object} Seat
 * @property {string} player
 * @property {string} name
 * @property {boolean} bot
 * @property {Level} [level]
 * @property {string} [stands_for] The player whose seat this bot is minding.
 * @property {"left" | "away" | "kicked" | "resigned" | "timeout"} [absence]
 * @property {boolean} [silenced] Whether its resigned player was removed too.
 * @property {boolean} [offered] Whether a latecomer may take this seat.
 */

/**
 * @typedef {object} RoomFields What a room's state and its line in a list both have.
 * @property {string} room
 * @property {string} game
 * @property {Status} status
 * @property {string | null} host
 * @property {(Seat | null)[]} seats
 * @property {(Player | null)[]} kept
 * @property {boolean} public
 * @property {boolean} rated
 * @property {Outcome | null} outcome
 * @property {string | null} next_room
 */

/**
 * @typedef {{
 *   restored: boolean, barred: string[], ready_check: {seq: number, waiting: number[]} | null,
 *   tournament: {tournament: string, round: number, table: number, pace_s: number, sealed: boolean, dealt: boolean, forfeits: (string | null)[]} | null,
 * }} LaterRoomFields
 */

/**
 * A room that an earlier release listed lacks the optional fields.
 * @typedef {RoomFields & Partial<LaterRoomFields> & {
 *   created_at: number, host_name?: string | null, clock?: ClockSettings | null, options?: Record<string, any>,
 *   custom_deal?: boolean, custom_cards?: boolean,
 * }} ListedRoom
 */

/**
 * `view` is null before the deal.
 * @template [View=any]
 * @template [Private=any]
 * @typedef {RoomFields & LaterRoomFields & {
 *   seq: number, t: number, seat: number | null, options: Record<string, any>, view: View, private: Private | null,
 *   to_act: number[], legal: Move[], ranges: {move: Move, field: string, least: number, most: number}[], commands: string[],
 *   clock: (ClockSettings & {left_ms: number[]}) | null,
 *   may_take_back: number[], take_back: {seat: number, waiting: number[], seq: number, moves: number[]} | null,
 *   commitment: string | null, custom_deal: boolean, continued: boolean, quick: boolean, draw_seats: boolean,
 *   made_rated: boolean, refereed: boolean, bot_levels: Level[], reviewable: boolean, layout?: any,
 * }} RoomState
 */

/**
 * @typedef {object} RoomSettings
 * @property {Record<string, unknown>} [options]
 * @property {ClockSettings} [clock]
 * @property {boolean} [rated]
 * @property {boolean} [public]
 * @property {string[]} [players]
 * @property {boolean} [draw_seats]
 * @property {string} [seed]
 * @property {string} [id]
 */

/**
 * @typedef {{
 *   id: string, title: string, summary: string, min_seats: number, max_seats: number, usual_seats: number | null,
 *   minutes: number | null, rules_version: number, realtime: boolean, lowest_wins: boolean, bots: Level[],
 *   options: JsonSchema, [field: string]: any,
 *   teams: Record<string, number[]>,
 * }} GameOutline
 */
/** @typedef {GameOutline & {rules: string, moves: JsonSchema, view: JsonSchema, private: JsonSchema, events: JsonSchema}} GameDetails */
/** @typedef {Record<string, any>} JsonSchema */

/**
 * Each command's fields, by its type.
 * @typedef {{
 *   join: {seat?: number, entropy?: string, ready_check?: boolean}, leave: {}, change_seat: {seat: number},
 *   add_bot: {level?: Level}, kick: {seat: number}, cover: {seat: number}, offer_seat: {seat: number}, start: {},
 *   move: {move: Move, seen?: number}, pause: {}, resume: {}, resign: {}, abort: {}, take_back: {},
 *   answer_take_back: {agree: boolean}, claim_host: {}, chat: {text: string},
 *   rematch: {game?: string, seats?: number, options?: Record<string, unknown>},
 * }} Commands
 */
/** @typedef {{[T in keyof Commands]: {type: T, id?: string} & Commands[T]}[keyof Commands]} Command */
/** @typedef {{type: string, [field: string]: any}} AnyCommand */
/**
 * @template {keyof Commands} T
 * @typedef {{} extends Commands[T] ? [fields?: Commands[T]] : [fields: Commands[T]]} Fields
 */

/**
 * @typedef {{
 *   type: "result", id: string, ok: boolean, duplicate: boolean, seq?: number, error?: Reason,
 *   seat?: number, next_room?: string,
 * }} Result
 */

/**
 * @typedef {object} RoomNews What `room.on` can listen for.
 * @property {(events: GameEvent[], live: boolean) => void} change There is a new state. `live` is false when catching up.
 * @property {(presence: Presence) => void} presence
 * @property {(connected: boolean) => void} link
 * @property {(result: Result) => void} result
 * @property {(why: Reason, command?: AnyCommand) => void} refusal
 * @property {(why: Reason) => void} end The connection has been closed, or there is no point in trying again.
 */

/** @typedef {{load: () => unknown, save: (commands: AnyCommand[]) => void}} CommandStore Keeps unanswered commands across reloads. */

/**
 * @typedef {object} ConnectOptions
 * @property {number} [since] The log starts after this `seq`; by default, now.
 * @property {number} [last] Or it starts with so many of the latest events.
 * @property {boolean} [layouts] Whether the state has the game's table, as `layout`.
 * @property {CommandStore} [store]
 */

/** @typedef {ConnectOptions & {token?: string, patienceMs?: number, realtimeGames?: string[]}} RoomOptions */

/**
 * @typedef {object} ClientOptions
 * @property {string} [token]
 * @property {number} [patienceMs] How long to go on trying while the server is away.
 * @property {"include" | "same-origin" | "omit"} [credentials] With "include", a browser sends its cookies to another origin.
 */

/**
 * @typedef {{
 *   game: string, format: "swiss" | "round_robin", seats: number, options: Record<string, any>, rounds: number | null, cycles: number,
 *   partners: "fixed" | "rotating" | null, duplicate: boolean, open_tables: boolean, late_entries: boolean,
 *   clock: ClockSettings | null, pace_s: number, pause_s: number, arrive_s: number,
 * }} TournamentSettings
 */

/**
 * @typedef {{
 *   entrant: number, name: string, players: Player[], level: Level | null,
 *   status: "active" | "needs_partner" | "withdrawn" | "absent" | "removed",
 *   rank: number, points: number, games: number, wins: number, tie_breaks: number[],
 * }} Standing
 */

/** @typedef {{points: number[], ranks: number[], scores: number[], forfeits: (string | null)[], reason: string, dealt: boolean}} TableResult */
/**
 * @typedef {{
 *   table: number, entrants: number[], sides: number[], status: "seating" | "waiting" | "playing" | "finished",
 *   room: string | null, result: TableResult | null,
 * }} Pairing
 */
/** @typedef {{round: number, over: boolean, tables: Pairing[], byes: {entrant: number, points: number}[]}} Round */

/**
 * @typedef {{
 *   version: number, status: Tournament["status"], round: number, rounds: number, entrants: number,
 *   standing: Standing | null, room: string | null, commands: string[],
 * }} Participation
 */

/**
 * @typedef {{
 *   tournament: string, version: number, title: string, organiser: Player, settings: TournamentSettings,
 *   status: "open" | "running" | "finished" | "cancelled", round: number, rounds: number, fewest_entrants: number,
 *   now: number, arrive_by: number | null, next_round_at: number | null, watchable: boolean,
 *   tie_breaks: {id: string, title: string, meaning: string}[], standings: Standing[], pairings: Round[],
 *   me: Participation | null,
 * }} Tournament
 */

export {};
