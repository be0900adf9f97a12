/** A tournament as the server sends it. docs/tournaments.md explains each field. */

/** @import { ClockSettings } from "../ui/clock-presets.js" */

/**
 * @typedef {{
 *   game: string, format: "swiss" | "round_robin", seats: number, options: Record<string, any>, rounds: number | null, cycles: number,
 *   partners: "fixed" | "rotating" | null, duplicate: boolean, open_tables: boolean, late_entries: boolean,
 *   clock: ClockSettings | null, pace_s: number, pause_s: number, arrive_s: number,
 * }} Settings
 */

/**
 * @typedef {{
 *   entrant: number, name: string, players: {player: string, name: string, bot?: boolean}[], level: string | null,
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
 *   tournament: string, version: number, title: string, organiser: {player: string, name: string}, settings: Settings,
 *   status: "open" | "running" | "finished" | "cancelled", round: number, rounds: number, fewest_entrants: number,
 *   now: number, arrive_by: number | null, next_round_at: number | null, watchable: boolean,
 *   tie_breaks: {id: string, title: string, meaning: string}[], standings: Standing[], pairings: Round[],
 *   me: {standing: Standing | null, room: string | null, commands: string[]} | null,
 * }} Tournament
 */

export {};
