/** The room's own events and refusals, in words. A game's are worded by its table. */
import { nameAt } from "../lib/seats.js";
import { COMMANDS } from "./commands.js";
import { isRoomEvent, roomPart } from "./reading.js";

/** @import { GameEvent, Refusal, RoomState } from "../lib/types.js" */

const DEPARTURES = ["leave", "kick", "cover", "resign", "forfeit"];

/** @type {Record<string, string>} */
const REFUSALS = {
  not_your_turn: "It isn’t your turn.",
};

/** @param {GameEvent} event @param {RoomState} state @returns {string} */
export const speaker = (event, state) => event.name ?? nameAt(state, event.seat);

/** Words a log's events, which it must be given in order. */
export class Narrator {
  /** Who last asked for a take-back. @type {number | null} */
  #asker = null;
  /** The seats at which a bot has sat in after timeouts. @type {Set<number | null>} */
  #minded = new Set();
  #movedOn = false;
  #table;

  /** @param {Pick<import("../lib/types.js").Table, "describe">} table */
  constructor(table) {
    this.#table = table;
  }

  /** Empty if there is nothing to say. @param {GameEvent} event @param {RoomState} state */
  line(event, state) {
    return (isRoomEvent(event) ? this.#ofRoom(event, state) : this.#ofMove(event, state)).filter(Boolean).join(" ");
  }

  /** @param {GameEvent} event @param {RoomState} state */
  #ofRoom(event, state) {
    if (event.type === "take_back") this.#asker = event.seat;
    if (event.type === "rematch") {
      // Later ones only lead to the room that the first made, which may be for another game.
      if (this.#movedOn) return [];
      this.#movedOn = true;
    }
    if (event.again) return [this.#minded.delete(event.seat) && `${speaker(event, state)} is back.`];
    // A table of built-in bots is called at once, and nobody is late.
    const idle = event.type === "call_time" && !state.tournament?.forfeits.includes("no_show");
    const lines = [...(idle ? [] : [event]), ...(event.steps ?? [])].map(({ type }) => COMMANDS[type].line?.(speaker(event, state), event, this.#asker));
    return [...lines, event.undone && `${nameAt(state, event.by)}’s move was taken back.`];
  }

  /** The table's line, with what the clock had to do with the move. @param {GameEvent} event @param {RoomState} state */
  #ofMove(event, state) {
    const who = nameAt(state, event.seat);
    const { timeout, sat_in } = roomPart(event);
    if (sat_in) this.#minded.add(event.seat);
    return [timeout && `${who} ran out of time.`, this.#table.describe(event, state), sat_in && `A bot plays until ${who} is back.`];
  }
}

/**
 * Who sat where at each event, worked backwards from now, so that old moves keep their maker's name.
 * @param {GameEvent[]} events @param {RoomState} state
 */
export function seatsDuring(events, { seats }) {
  const seatings = events.toReversed().map(roomPart).map(({ type = "", seat, name, again }) => {
    const during = seats;
    const earlier = type === "join" ? !again && "A bot" : DEPARTURES.includes(type) && name;
    if (earlier) seats = seats.map((sitter, index) => (sitter && index === seat ? { ...sitter, name: earlier } : sitter));
    return during;
  });
  return seatings.reverse();
}

/** @param {Refusal} error */
export const refusalLine = ({ code, message }) => REFUSALS[code] ?? message;
