/** What someone meant to do on reaching a room. A bare invite link carries no plan, and seats nobody. */
import { navigate } from "../lib/router.js";
import { tabShelf } from "../lib/storage.js";
import { roomUrl } from "../lib/urls.js";

/** @typedef {{seat?: number, againstBots?: boolean}} Plan */

/** Goes to a room in order to sit down. @param {string} code @param {Plan} [plan] */
export function goAndSit(code, plan = {}) {
  tabShelf.set(`plan:${code}`, plan);
  navigate(roomUrl(code));
}

/**
 * Carries out the plan for this room, if there is one, once.
 * @param {import("../net/connection.js").Connection} connection
 * @param {import("../lib/types.js").RoomState} state
 * @returns {Promise<unknown> | null} Settles when it is done.
 */
export function arrive(connection, state) {
  /** @type {Plan | null} */
  const plan = tabShelf.get(`plan:${state.room}`);
  tabShelf.set(`plan:${state.room}`, null);
  if (!plan || state.seat !== null) return null;
  if (state.status !== "not_started" && plan.seat === undefined) return null;
  const joined = connection.join(plan.seat);
  if (!plan.againstBots) return joined;
  for (let seat = 1; seat < state.seats.length; seat++) connection.send({ type: "add_bot" });
  return connection.send({ type: "start" });
}
