/** What the room's events have told, and its state does not. */
import { isRoomEvent, roomPart } from "../events/reading.js";

/** @import { GameEvent, RoomState } from "../lib/types.js" */

const ENDINGS = ["forfeit", "resign", "abort", "abandon", "close_room", "end"];
const MOVES_KEPT = 500;

export class Story {
  /** Forfeits, resignations and an abort, which the state does not tell from others like them. @type {GameEvent[]} */
  endings = [];
  /** By seat, whose hand its player took over. @type {Map<number | null, string>} */
  replaced = new Map();
  /** Whether the next room is for another game. */
  anotherGame = false;
  /** What became of the viewer's request for a take-back, until they move or put it away. */
  unanswered = "";
  /** @type {GameEvent[]} */
  #moves = [];
  #lastTakeBack = 0;

  /** @param {GameEvent[]} events @param {RoomState | null} before @param {RoomState} state */
  add(events, before, state) {
    for (const event of events) {
      const { type = "", undone, replaces, game, timeout } = roomPart(event);
      if (ENDINGS.includes(type)) this.endings.push(event);
      if (replaces) this.replaced.set(event.seat, replaces);
      // The name that was erased may be one of these. A page opened later reads the new one.
      if (type === "redact" && before) for (const seat of this.replaced.keys()) this.replaced.set(seat, "another player");
      if (type === "rematch" && game) this.anotherGame = true;
      if (undone) this.#lastTakeBack = event.seq;
      if (event.seat === state.seat && (type === "take_back" || (!type && !timeout))) this.unanswered = "";
    }
    this.#moves = [...this.#moves, ...events.filter((event) => !isRoomEvent(event))].slice(-MOVES_KEPT);
    if (before?.take_back?.seat === state.seat && state.take_back?.seat !== state.seat) this.unanswered = fateOfRequest(events, state);
  }

  /** @param {number[]} seqs */
  moves(seqs) {
    return this.#moves.filter(({ seq }) => seqs.includes(seq));
  }

  /** Why a move chosen at `seen` came too late. @param {number} seen @param {RoomState} state */
  whyStale(seen, { seat, seats }) {
    const own = this.#moves.find((move) => move.seq > seen && move.seat === seat);
    if (this.#lastTakeBack > seen) return "A move was taken back just before, so yours was not played.";
    if (own && roomPart(own).timeout) return "Your time ran out and a move was made for you, so yours was not played.";
    if (seat !== null && seats[seat]?.absence) return "The bot had just moved for you, so your move was not played.";
    return "You had already moved, perhaps in another tab, so that move was not played.";
  }
}

/** Nothing needs saying if it was granted, or the asker ended it. @param {GameEvent[]} events @param {RoomState} state */
function fateOfRequest(events, { seat, seats }) {
  for (const event of events) {
    const { type, agree, undone, timeout } = roomPart(event);
    const declined = type === "answer_take_back" && !agree;
    if (undone || (event.seat === seat && (declined || (!type && !timeout)))) return "";
    if (declined) return `${event.name} declined your take-back.`;
    if (event.seat === seat && timeout) return "Your take-back lapsed, as your time ran out.";
    if (!type) return `Your take-back lapsed, as ${seats[event.seat ?? -1]?.name ?? "the game"} moved on.`;
  }
  return "Your take-back lapsed, as the players at the table changed.";
}
