/** What every part of the room page draws from, and the questions that they all ask of it. */

/** @import { GameInfo, RoomState } from "../lib/types.js" */

/**
 * @typedef {object} Scene
 * @property {RoomState} state
 * @property {GameInfo} game
 * @property {import("../net/identity.js").Identity | null} me
 * @property {import("../net/connection.js").Connection} connection
 * @property {boolean} arriving Whether a seat has been asked for on arrival, and not yet given.
 * @property {import("./story.js").Story} story
 * @property {import("./table-host.js").TableHost} table
 * @property {import("./types.js").Fixture} [fixture]
 * @property {() => void} redraw
 */

/** @param {Scene} scene */
export const isHost = ({ state, me }) => state.host === me?.player;

/** Whether a command is open to the viewer. @param {Scene} scene @param {string} type */
export const may = ({ state }, type) => state.commands.includes(type);

/** Whether the host has removed the viewer. @param {Pick<Scene, "state" | "me">} scene */
export const isBarred = ({ state, me }) => me !== null && state.barred.includes(me.player);

/** The seat that they hold, or that a bot plays for them. @param {Pick<Scene, "state" | "me">} scene */
export function ownSeat({ state, me }) {
  const minded = state.seats.findIndex((seat) => me && seat?.stands_for === me.player && seat.absence !== "kicked" && !seat.silenced);
  return state.seat ?? (minded < 0 ? null : minded);
}

/** @param {RoomState} state */
export const isUnderWay = ({ status }) => status === "in_progress" || status === "paused";

/** @param {Scene} scene @param {string} player */
export function isAway({ connection, me }, player) {
  return player !== me?.player && connection.presence !== null && !connection.presence.players.includes(player);
}

/** Tells a forfeit from a resignation, which leave the same stand-in. @param {Scene} scene @param {number} seat */
export const hasForfeited = ({ story }, seat) => story.endings.some((event) => event.type === "forfeit" && event.seat === seat);

/** A word on someone who is not at their seat, or "". @param {Scene} scene @param {number} index */
export function seatStatus(scene, index) {
  const seat = scene.state.seats[index];
  if (!seat || scene.state.status === "completed") return "";
  if (seat.offered) return "seat open";
  if (seat.absence === "resigned") return hasForfeited(scene, index) ? "out of time" : "resigned";
  if (seat.absence) return "bot playing";
  return !seat.bot && isAway(scene, seat.player) ? "away" : "";
}
