/** The page's own requests. */
import { fetchReply, Refusal as ApiError, unreachable } from "../client/http.js";
import { siteUrl } from "../lib/urls.js";

export { ApiError, unreachable };

const PATIENCE_MS = 15_000;

/** @typedef {{method?: string, body?: object, token?: string}} Asking A file is sent as it is, and any other body as JSON. */

/** @param {string} path Under `api/`. @param {Asking} [how] @returns {Promise<any>} */
export async function api(path, how = {}) {
  return (await request(path, how, AbortSignal.timeout(PATIENCE_MS))).json().catch(unreachable);
}

/** A good reply, with its body still to be read. @param {string} path @param {Asking} how @param {AbortSignal} signal */
export function request(path, how, signal) {
  // Behind a proxy that rewrites Host, this is how the server knows its own page.
  const headers = { "Cardhall-Origin": location.origin };
  // Under the page's own policy of no referrer, some browsers would withhold its origin too.
  return fetchReply(siteUrl(`api/${path}`), { ...how, headers, signal, referrerPolicy: "strict-origin" });
}

/** @param {unknown} error */
export const isUnauthorized = (error) => error instanceof ApiError && error.code === "unauthorized";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
