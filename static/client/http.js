/** One HTTP request, and the error that any part of the client throws. */

export class Refusal extends Error {
  name = "Refusal";

  /** @param {import("./types.js").Reason} reason */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/**
 * A good reply, with its body still to be read. A file is sent as it is, and any other body as JSON.
 * @param {string} url
 * @param {Omit<RequestInit, "body"> & {body?: object, token?: string}} how
 */
export async function fetchReply(url, { body, token, method = body ? "POST" : "GET", ...more }) {
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const headers = new Headers(more.headers);
  if (typeof sent === "string") headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const reply = await fetch(url, { ...more, method, headers, body: sent }).catch(unreachable);
  if (reply.ok) return reply;
  const error = (await reply.json().catch(unreachable))?.error;
  throw new Refusal(error?.code ? error : { code: "unavailable", message: `The server answered ${reply.status}.` });
}

/** @returns {never} */
export function unreachable() {
  throw new Refusal({ code: "unavailable", message: "The server can’t be reached. Try again in a moment." });
}
