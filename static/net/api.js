/** The HTTP side of the protocol. */
import { siteUrl } from "../lib/urls.js";

const PATIENCE_MS = 15_000;

export class ApiError extends Error {
  /** @param {import("../lib/types.js").Refusal} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** @typedef {{method?: string, body?: object, token?: string}} Asking A file is sent as it is, and any other body as JSON. */

/** @param {string} path Under `api/`. @param {Asking} [how] @returns {Promise<any>} */
export async function api(path, how = {}) {
  return (await request(path, how, AbortSignal.timeout(PATIENCE_MS))).json().catch(unreachable);
}

/** A good reply, with its body still to be read. @param {string} path @param {Asking} how @param {AbortSignal} signal */
export async function request(path, { body, token, method = body ? "POST" : "GET" }, signal) {
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const headers = new Headers(typeof sent === "string" ? { "Content-Type": "application/json" } : {});
  if (token) headers.set("Authorization", `Bearer ${token}`);
  // Behind a proxy that rewrites Host, this is how the server knows its own page.
  headers.set("Cardhall-Origin", location.origin);
  // Under the page's own policy of no referrer, some browsers would withhold its origin too.
  const reply = await fetch(siteUrl(`api/${path}`), { method, headers, body: sent, signal, referrerPolicy: "strict-origin" }).catch(unreachable);
  if (reply.ok) return reply;
  throw new ApiError((await reply.json().catch(unreachable))?.error ?? { code: "unavailable", message: `The server answered ${reply.status}.` });
}

/** @returns {never} */
export function unreachable() {
  throw new ApiError({ code: "unavailable", message: "The server can’t be reached. Try again in a moment." });
}

/** @param {unknown} error */
export const isUnauthorized = (error) => error instanceof ApiError && error.code === "unauthorized";

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
