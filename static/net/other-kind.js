/** Rooms and tournaments have codes that look alike, so one is easily given where the other is wanted. */
import { reopen } from "../lib/router.js";
import { roomUrl, tournamentUrl } from "../lib/urls.js";
import { api } from "./api.js";
import { identity } from "./identity.js";

/** @param {"rooms" | "tournaments"} kind @param {string} code */
export const isAmong = (kind, code) => api(`${kind}/${code}`, { token: identity()?.token }).then(Boolean, () => false);

/**
 * If there is such a page, it takes this one's place in the history.
 * @param {"rooms" | "tournaments"} kind @param {string} code @param {AbortSignal} signal @param {() => void} otherwise
 */
export async function lookAmong(kind, code, signal, otherwise) {
  const found = await isAmong(kind, code);
  if (signal.aborted) return;
  if (!found) return otherwise();
  history.replaceState(null, "", (kind === "rooms" ? roomUrl : tournamentUrl)(code) + location.search);
  reopen();
}
