/** The room's own events and refusals, in words. A game's are worded by its table. */
import { nameAt } from "./scene.js";

/** @import { GameEvent, Refusal, RoomState } from "../lib/types.js" */

/** @type {Record<string, (who: string, event: GameEvent, asker: number | null) => string>} */
const LINES = {
  join: (who) => `${who} sat down.`,
  leave: (who) => `${who} left their seat.`,
  offer_seat: () => "A bot’s seat is open to anyone watching.",
  add_bot: (who) => `${who} joined the table.`,
  kick: (who) => `${who} was removed by the host.`,
  start: () => "The game began.",
  abort: () => "The host ended the game.",
  claim_host: (who) => `${who} is now the host.`,
  pause: (who) => `${who} paused the game.`,
  resume: (who) => `${who} resumed the game.`,
  resign: (who) => `${who} resigned.`,
  rematch: (who) => `${who} asked for a rematch.`,
  forfeit: (who) => `${who} ran out of time and forfeited.`,
  take_back: (who) => `${who} asked to take back a move.`,
  answer_take_back: (who, { agree, seat }, asker) => `${who} ${agree ? "agreed" : seat === asker ? "withdrew the request" : "declined"}.`,
};

const DEPARTURES = ["leave", "kick", "resign", "forfeit"];

/** @type {Record<string, string>} */
const REFUSALS = {
  stale: "You had already moved, perhaps in another tab, so that move was not played.",
  not_your_turn: "It isn’t your turn.",
};

/** @param {GameEvent} event */
export const isRoomEvent = ({ type }) => type === "chat" || Object.hasOwn(LINES, type);

/** @param {GameEvent} event @param {RoomState} state @returns {string} */
export const speaker = (event, state) => event.name ?? nameAt(state, event.seat);

/** @param {GameEvent} event @param {RoomState} state @param {number | null} [asker] Who last asked for a take-back. */
export function roomLine(event, state, asker = null) {
  if (event.again) return "";
  const parts = [event, ...(event.steps ?? [])].flatMap(({ type }) => LINES[type]?.(speaker(event, state), event, asker) ?? []);
  if (event.undone) parts.push(`${nameAt(state, event.by)}’s move was taken back.`);
  return parts.join(" ");
}

/** A table's line for a move, with what the clock had to do with it. @param {string | null} line @param {GameEvent} event @param {RoomState} state */
export function moveLine(line, { seat, timeout, sat_in }, state) {
  const who = nameAt(state, seat);
  return [timeout && `${who} ran out of time.`, line, sat_in && `A bot plays until ${who} is back.`].filter(Boolean).join(" ");
}

/**
 * Who sat where at each event, worked backwards from now, so that old moves keep their maker's name.
 * @param {GameEvent[]} events @param {RoomState} state
 */
export function seatsDuring(events, { seats }) {
  const seatings = events.toReversed().map(({ type, seat, name, again }) => {
    const during = seats;
    const earlier = type === "join" ? !again && "A bot" : DEPARTURES.includes(type) && name;
    if (earlier) seats = seats.map((sitter, index) => (sitter && index === seat ? { ...sitter, name: earlier } : sitter));
    return during;
  });
  return seatings.reverse();
}

/** @param {Refusal} error */
export const refusalLine = ({ code, message }) => REFUSALS[code] ?? message;
