/** What someone meant to do on reaching a room. A bare invite link carries no plan, and seats nobody. */
import { navigate } from "../lib/router.js";
import { SITE } from "../lib/site.js";
import { tabShelf } from "../lib/storage.js";
import { roomUrl } from "../lib/urls.js";
import { isMatched, meetingPlace, setSeeking } from "./search.js";

/** @import { RoomState } from "../lib/types.js" */

/**
 * @typedef {object} Plan
 * @property {number} [seat]
 * @property {string} [bots] The level of the bots that fill the other seats, before an immediate start.
 */

/** Goes to a room in order to sit down. @param {string} code @param {Plan} [plan] */
export function goAndSit(code, plan = {}) {
  tabShelf.set(`plan:${code}`, plan);
  navigate(roomUrl(code));
}

/** Goes to a room where strangers meet. @param {string} game @param {number} seats */
export async function seekMatch(game, seats) {
  const code = await meetingPlace(game, seats);
  setSeeking(code, true);
  navigate(roomUrl(code));
}

/**
 * Carries out the plan for this room, if there is one, once. Someone whom the site has named and kept a seat for needs none.
 * @param {import("../net/connection.js").Connection} connection
 * @param {RoomState} state
 * @param {string} player
 * @returns {Promise<unknown> | null} Settles when it is done.
 */
export function arrive(connection, state, player) {
  const expected = (SITE.ownSignIn || state.refereed) && state.kept.some((kept) => kept?.player === player);
  /** @type {Plan | null} */
  const plan = tabShelf.get(`plan:${state.room}`) ?? (expected ? {} : null);
  tabShelf.set(`plan:${state.room}`, null);
  if (isMatched(state) && state.status === "not_started") {
    // A seat here is only ever a search, even one that another tab began.
    if (plan || state.seat !== null) setSeeking(state.room, true);
    return null;
  }
  if (!plan || state.seat !== null) return null;
  const { seat, bots } = plan;
  if (state.status !== "not_started" && seat === undefined) return null;
  const joined = connection.join(seat);
  if (!bots) return joined;
  for (let other = 1; other < state.seats.length; other++) connection.send({ type: "add_bot", level: bots });
  return connection.send({ type: "start" });
}
