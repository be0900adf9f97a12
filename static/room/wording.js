/** The room's own events and refusals, in words. A game's are worded by its table. */
import { nameAt } from "./scene.js";

/** @import { GameEvent, Refusal, RoomState } from "../lib/types.js" */

/** @type {Record<string, (who: string) => string>} */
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
};

const DEPARTURES = ["leave", "kick", "resign"];

/** @type {Record<string, string>} */
const REFUSALS = {
  stale: "You had already moved, perhaps in another tab, so that move was not played.",
  not_your_turn: "It isn’t your turn.",
};

/** @param {GameEvent} event */
export const isRoomEvent = ({ type }) => type === "chat" || Object.hasOwn(LINES, type);

/** @param {GameEvent} event @param {RoomState} state @returns {string} */
export const speaker = (event, state) => event.name ?? nameAt(state, event.seat);

/** @param {GameEvent} event @param {RoomState} state */
export function roomLine(event, state) {
  if (event.again) return "";
  return [event, ...(event.steps ?? [])].flatMap(({ type }) => LINES[type]?.(speaker(event, state)) ?? []).join(" ");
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
