/** A finished game, from a room or from a file, as the positions that it went through. */
import { roomPart } from "../events/reading.js";
import { el } from "../lib/dom.js";
import { SITE } from "../lib/site.js";
import { roomUrl, siteUrl } from "../lib/urls.js";
import { api, ApiError, request } from "../net/api.js";
import { identity } from "../net/identity.js";
import { complain } from "../ui/messages.js";

/** @import { Moment, Replay, Source } from "./types.js" */

const DOWNLOAD_MS = 60_000;

/** @param {string} room @returns {Source} */
export const roomSource = (room) => ({
  room,
  record: () => api(`rooms/${room}/record`, { token: identity()?.token }),
  replay: (seat) => fetchReplay(`rooms/${room}/replay`, {}, seat),
});

/** A game that is too long to send with its layouts may still fit without them. @param {string} path @param {Parameters<typeof api>[1]} how @param {number | null} seat */
export function fetchReplay(path, how, seat) {
  how = { ...how, token: identity()?.token };
  return api(`${path}?layouts=${seat ?? "spectator"}`, how).catch((error) => {
    if (error instanceof ApiError && error.code === "too_large") return api(path, how);
    throw error;
  });
}

/** @param {string} room */
export const replayUrl = (room) => `${roomUrl(room)}?replay`;

/** @param {string} room @param {number | null} seat */
export const reviewUrl = (room, seat) => `${roomUrl(room)}?review${seat === null ? "" : `&seat=${seat}`}`;

/** @param {string} room */
export function downloadLink(room) {
  const href = siteUrl(`api/rooms/${room}/record`);
  const download = `cardhall-${room}.json`;
  /** A plain link can neither send a token nor say why it was refused. @param {MouseEvent} click */
  const fetchAndSave = async (click) => {
    click.preventDefault();
    const reply = await request(`rooms/${room}/record`, { token: identity()?.token }, AbortSignal.timeout(DOWNLOAD_MS));
    const saved = URL.createObjectURL(await reply.blob());
    el("a", { href: saved, download }).click();
    setTimeout(() => URL.revokeObjectURL(saved), DOWNLOAD_MS);
  };
  const onclick = SITE.authorizes ? (/** @type {MouseEvent} */ click) => fetchAndSave(click).catch(complain) : null;
  return el("a", { href, download, onclick, dataset: { key: "record" } }, "Download the record");
}

/** From the deal to the end, without the chat. @param {Replay} replay @returns {Moment[]} */
export function momentsOf({ state, frames }) {
  let moves = 0;
  return frames.flatMap(({ event, fields, private: hands, scores, layout }) => {
    state = { ...state, ...fields, ...(layout && { layout: changed(state, layout) }) };
    const { type, again } = roomPart(event);
    if (state.view === null || type === "chat" || again) return [];
    if (!type) moves++;
    return { state, event, hands, scores, moves };
  });
}

/** The index of the position that held after an entry. @param {Moment[]} moments @param {number} seq */
export const placeOf = (moments, seq) => Math.max(0, moments.findLastIndex(({ state }) => state.seq <= seq));

/** A null among the changes is a field that has gone. @param {object & {layout?: object | null}} state @param {object} changes @returns {any} */
function changed({ layout }, changes) {
  const fields = Object.entries({ ...layout, ...changes }).filter(([, value]) => value !== null);
  return fields.length ? Object.fromEntries(fields) : null;
}
