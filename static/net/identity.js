/** Who this browser is: a name, and the token that the server gave for it. */
import { browserShelf } from "../lib/storage.js";
import { api, isUnauthorized } from "./api.js";

/** @typedef {{player: string, name: string, token: string}} Identity */

/** Someone who went straight to a bot game. They are asked for a name before they meet people. */
const UNNAMED = "Guest";

/** @returns {Identity | null} */
export function identity() {
  const stored = browserShelf.get("identity");
  return [stored?.player, stored?.name, stored?.token].every((field) => typeof field === "string") ? stored : null;
}

/** The name that they gave themselves, or "". */
export function chosenName() {
  const name = identity()?.name ?? UNNAMED;
  return name === UNNAMED ? "" : name;
}

/** Drops a token that the server refused, unless another tab has replaced it already. @param {Identity} stale */
export function forget(stale) {
  if (identity()?.token === stale.token) browserShelf.set("identity", null);
}

/**
 * An identity that the server knows, made or renamed as needed.
 * @param {string} [name]
 * @returns {Promise<Identity>}
 */
export async function signIn(name = identity()?.name ?? UNNAMED) {
  const known = identity();
  if (known) {
    try {
      const rename = name === known.name ? {} : { method: "PATCH", body: { name } };
      return keep({ ...known, name: (await api("me", { token: known.token, ...rename })).name });
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
    }
  }
  return keep(await api("players", { body: { name } }));
}

/** Makes it this browser's identity. @param {Identity} identity */
export function keep({ player, name, token }) {
  browserShelf.set("identity", { player, name, token });
  return { player, name, token };
}
