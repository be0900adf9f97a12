/**
 * Who this browser is: a name, and the token that the server gave for it. A cookie holds a spare copy.
 * Where the site has a sign-in of its own, nothing is stored, and only the server's word counts.
 */
import { signInAddress, SITE } from "../lib/site.js";
import { browserShelf } from "../lib/storage.js";
import { api, isUnauthorized } from "./api.js";

/** @typedef {{player: string, name: string, token: string}} Identity */

/** Someone who went straight to a bot game. They are asked for a name before they meet people. */
const UNNAMED = "Guest";

/** Whom the site had signed in when this page first asked. @type {Identity | null | undefined} */
let siteUser;

/** The latest talk about the cookie. They take turns, or a slow reply could put an older player in it. @type {Promise<unknown>} */
let recalling = Promise.resolve();

/** @returns {Identity | null} */
export function identity() {
  if (SITE.ownSignIn) return siteUser ?? null;
  const stored = browserShelf.get("identity");
  return [stored?.player, stored?.name, stored?.token].every((field) => typeof field === "string") ? stored : null;
}

/** The name that they gave themselves, or "". */
export function chosenName() {
  if (SITE.ownSignIn) return siteUser?.name ?? "";
  const name = identity()?.name ?? UNNAMED;
  return name === UNNAMED ? "" : name;
}

export const mustSignIn = () => SITE.ownSignIn && !siteUser;

/** Drops a token that the server refused, unless another tab has replaced it already. @param {Identity} stale */
export function forget(stale) {
  if (identity()?.token === stale.token) browserShelf.set("identity", null);
}

/**
 * Has the server put this browser's player in its cookie, or takes the player from there if the token is gone.
 * @returns {Promise<Identity | null>} Null if the server knows neither.
 */
export function recall() {
  if (SITE.ownSignIn) return askSite();
  const asked = recalling.then(async () => {
    const { token, name } = identity() ?? {};
    const known = (await api("browser/session", { method: "POST", token })).identity;
    if (identity() && identity()?.token !== token) return identity();
    // A name changed meanwhile is newer than this reply's.
    const renamed = known?.token === token && known?.player === identity()?.player && name !== identity()?.name;
    return known && (renamed ? identity() : store(known));
  });
  recalling = asked.catch(() => null);
  return asked;
}

/**
 * An identity that the server knows, made or renamed as needed.
 * @param {string} [name]
 * @returns {Promise<Identity>}
 */
export async function signIn(name = identity()?.name ?? UNNAMED) {
  if (SITE.ownSignIn) return (await askSite()) ?? goToSignIn();
  const known = identity();
  if (known) {
    try {
      const rename = name === known.name ? {} : { method: "PATCH", body: { name } };
      return store({ ...known, name: (await api("me", { token: known.token, ...rename })).name });
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
    }
  }
  // A new player would take the cookie from one whom it may still hold.
  return (await recall()) ?? keep(await api("players", { body: { name } }));
}

/** Becomes the player whose device link or recovery code this is. @param {string} code */
export const signInByCode = async (code) => keep(await api("sign-in", { body: { code } }));

/** Ends every other token of this player, and their codes. */
export async function signOutOthers() {
  // Others may hold a copy of this token. The new one is saved first, so a lost reply locks nobody out.
  const { code } = await api("me/device-link", { method: "POST", token: identity()?.token });
  const { token } = await signInByCode(code);
  await api("me/sign-out-others", { method: "POST", token });
}

/** Has the server take this player's name and chat out of all their games. */
export async function erase() {
  const known = identity();
  if (known) store({ ...known, name: (await api("me/erase", { method: "POST", token: known.token })).name });
}

/** Calls back when another tab has given this browser's player a new token. @param {() => void} listener */
export function onNewToken(listener) {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (!key?.endsWith(":identity") || !oldValue || !newValue) return;
    const [before, now] = [JSON.parse(oldValue), JSON.parse(newValue)];
    if (before.player === now.player && before.token !== now.token && now.token === identity()?.token) listener();
  });
}

/** A page shows one user all its life, so for another it starts again and keeps nothing. @returns {Promise<Identity | null>} */
async function askSite() {
  const known = (await api("browser/session", { method: "POST" })).identity;
  if (siteUser === undefined || siteUser?.player === known?.player) return (siteUser = known);
  document.body.replaceChildren();
  location.reload();
  return new Promise(() => {});
}

/** @returns {Promise<never>} */
function goToSignIn() {
  const address = signInAddress();
  if (!address) throw new Error(`Sign in to ${SITE.name} first.`);
  location.assign(address);
  return new Promise(() => {});
}

/** Makes it this browser's identity. If the cookie cannot be set now, the next visit sets it. @param {Identity} incoming */
async function keep(incoming) {
  const kept = store(incoming);
  await recall().catch(() => null);
  return kept;
}

/** @param {Identity} identity */
function store({ player, name, token }) {
  if (!SITE.ownSignIn) browserShelf.set("identity", { player, name, token });
  return { player, name, token };
}
