/** Addresses, all relative to wherever the site is mounted. */

export const HOME = new URL(document.baseURI);
// The base is relative, and must not drift when the router changes the address.
document.querySelector("base")?.setAttribute("href", HOME.href);

/** @param {string} path */
export const siteUrl = (path) => new URL(path, HOME).href;

/** @param {string} code */
export const roomUrl = (code) => siteUrl(`r/${encodeURIComponent(code)}`);

/** @param {string} code */
export const socketUrl = (code) => siteUrl(`ws/${encodeURIComponent(code)}`).replace(/^http/, "ws");

/** The code of the room that the address bar names, if it names one. */
export function roomInAddress() {
  return /^r\/([^/]+)$/.exec(location.pathname.slice(HOME.pathname.length))?.[1]?.toUpperCase() ?? null;
}

/** The room code in a typed code or a pasted invite link. @param {string} text */
export function roomInText(text) {
  const code = /\/r\/(\w+)/.exec(text)?.[1] ?? text.replace(/[\s-]/g, "");
  return /^[a-z0-9]{1,32}$/i.test(code) ? code.toUpperCase() : null;
}
