/** Addresses, all relative to wherever the site is mounted. */

export const HOME = new URL(document.baseURI);
// The base is relative, and must not drift when the router changes the address.
document.querySelector("base")?.setAttribute("href", HOME.href);

/** @param {string} path */
export const siteUrl = (path) => new URL(path, HOME).href;

/** @param {string} code */
export const roomUrl = (code) => siteUrl(`r/${encodeURIComponent(code)}`);

/** @param {string} code */
export const tournamentUrl = (code) => siteUrl(`t/${encodeURIComponent(code)}`);

/** The code in a tournament's link. @param {string} text */
export const tournamentInText = (text) => /(?:^|\/)t\/(\w{1,32})[^/]*\/?$/.exec(text)?.[1].toUpperCase();

/** @param {string} code */
export const socketUrl = (code) => siteUrl(`ws/${encodeURIComponent(code)}`).replace(/^http/, "ws");

/** A code has no vowels, which tells it from the words around it. */
const LETTER = "[2-9B-DF-HJKMNP-TV-XZ]";
const SHAPES = [`/R/\\W*(${LETTER}{6})`, `\\b(${LETTER}{6})`, `\\b(${LETTER}(?:[ -]?${LETTER}){5})`].map((shape) => new RegExp(`${shape}\\b`));

/** The part of the address after the site's own. */
export const pathInAddress = () => location.pathname.slice(HOME.pathname.length);

/** The code of the room that the address bar names, if it names one. */
export function roomInAddress() {
  return pathInAddress().startsWith("r/") ? roomInText(`/${pathInAddress()}`) : null;
}

/**
 * The room code in whatever was typed or pasted: a code, a link, or a sentence that holds one.
 * A mistyped code is given too, so that the server can say that there is no such room.
 * @param {string} text
 */
export function roomInText(text) {
  const plain = unescaped(text).normalize("NFKC").replace(/\p{Cf}/gu, "").replace(/[\s_]+/g, " ").replace(/\p{Pd}/gu, "-").toUpperCase();
  const mistyped = /\/R\/\W*(\w+)/.exec(plain) ?? /^\W*(?:ROOM\b\W*)?(?:CODE\b\W*)?(?!R\/)(\w+(?:[ -]\w+)?)\W*$/.exec(plain);
  const code = (SHAPES.map((shape) => shape.exec(plain)).find(Boolean) ?? mistyped)?.[1].replace(/\W/g, "");
  return code && code.length <= 32 ? code : null;
}

/** @param {string} text */
function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
