/** A list of rooms that keeps itself fresh while it is in sight. */
import { el, fill } from "../lib/dom.js";
import { roomUrl } from "../lib/urls.js";
import { counted, listed } from "../lib/words.js";
import { api, isUnauthorized } from "../net/api.js";
import { button } from "../ui/button.js";
import { termsOf } from "../ui/terms.js";
import { enter } from "../room/code-form.js";

/** @import { GameInfo, RoomSummary } from "../lib/types.js" */

const REFRESH_MS = 5000;
const ROWS_AT_A_TIME = 6;

/**
 * @typedef {object} Source
 * @property {string} title
 * @property {string} path With its query.
 * @property {string} [empty] What to say when there are none. Without it, an empty list is hidden.
 * @property {boolean} [urgent] Whether it comes before the games on a phone.
 * @property {boolean} [invitations] Whether its rows say who is inviting.
 * @property {(room: RoomSummary) => boolean} [wanted]
 * @property {string} [token]
 * @property {() => void} [unauthorized]
 */

/** @param {Source} source @param {GameInfo[]} games @param {string | undefined} player @param {AbortSignal} signal */
export function roomList(source, games, player, signal) {
  const body = el("div", { "data-keep": true }, el("p", { class: "empty soft" }, "Looking…"));
  const section = el(
    "section",
    { class: ["room-list panel", source.urgent && "urgent"], "aria-label": source.title, hidden: !source.empty },
    el("h2", source.title),
    body,
  );
  let limit = ROWS_AT_A_TIME;
  let drawn = false;

  async function refresh() {
    try {
      draw(await fetchRooms(source, limit + 1));
      drawn = true;
    } catch (error) {
      if (isUnauthorized(error) && !signal.aborted) source.unauthorized?.();
      else if (!drawn) fill(body, el("p", { class: "empty soft" }, "The server can’t be reached. Trying again…"));
    }
  }

  /** @param {RoomSummary[]} rooms */
  function draw(rooms) {
    section.hidden = !rooms.length && !source.empty;
    if (!rooms.length) return fill(body, el("p", { class: "empty soft" }, source.empty));
    const showMore = () => {
      limit += ROWS_AT_A_TIME;
      return refresh();
    };
    fill(
      body,
      el("ul", rooms.slice(0, limit).map((room) => row(room, games, player, source.invitations))),
      rooms.length > limit && button("Show more", showMore, { kind: "quiet" }),
    );
  }

  const refreshIfSeen = () => document.hidden || refresh();
  const timer = setInterval(refreshIfSeen, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refreshIfSeen, { signal });
  refresh();
  return section;
}

/** Reads pages until there are enough rooms, but only so many: a filter must not walk the whole archive. @param {Source} source @param {number} enough */
async function fetchRooms({ path, token, wanted = () => true }, enough) {
  /** @type {RoomSummary[]} */
  const rooms = [];
  let query = "";
  for (let pages = Math.ceil(enough / ROWS_AT_A_TIME); pages > 0 && rooms.length < enough; pages--) {
    const page = await api(path + query, { token });
    rooms.push(...page.rooms.filter(wanted));
    if (!page.next) break;
    query = `&after=${encodeURIComponent(page.next)}`;
  }
  return rooms;
}

/** @param {RoomSummary} room @param {GameInfo[]} games @param {string | undefined} player @param {boolean} [invited] */
function row(room, games, player, invited) {
  const game = games.find(({ id }) => id === room.game);
  const sitters = room.seats.flatMap((seat) => seat ?? []);
  const company = room.host ? sitters : room.seats.flatMap((seat, index) => seat ?? room.kept[index] ?? []);
  const mine = player && (room.host === player || sitters.some((seat) => seat.player === player || (seat.stands_for === player && seat.absence !== "kicked")));
  const free = room.seats.filter((seat, index) => !seat && [undefined, player].includes(room.kept[index]?.player)).length;
  const finished = room.status === "completed";
  const joinable = !mine && room.status === "not_started" && free > 0;
  /** @param {MouseEvent} click */
  const sitDown = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    enter(room.room);
  };
  return el(
    "li",
    { dataset: { key: room.room } },
    el(
      "a",
      { href: roomUrl(room.room) + (finished ? "?replay" : ""), onclick: joinable ? sitDown : null },
      el(
        "span",
        { class: "what" },
        el("strong", game?.title ?? room.game),
        el("span", { class: ["tag", room.status] }, standing(room, free, player)),
        room.rated && [" ", el("span", { class: "tag" }, "Rated")],
        el("small", invited && room.host_name ? `From ${room.host_name}` : listed(company.map(({ name }) => name)) || "Nobody seated yet"),
        !finished && el("small", { class: "terms" }, termsOf(room, game).join(" · ")),
      ),
      el("span", { class: "go" }, finished ? "Replay" : mine ? "Return" : joinable ? "Join" : "Watch"),
    ),
  );
}

/** @param {RoomSummary} room @param {number} free @param {string | undefined} player */
function standing({ status, outcome, seats }, free, player) {
  if (status === "not_started") return free ? `${counted(free, "seat")} free` : "About to start";
  if (status === "completed") return outcome?.winners.some((seat) => seats[seat]?.player === player) ? "You won" : "Finished";
  if (seats.some((seat) => seat?.offered)) return "Seat open";
  return status === "paused" ? "Paused" : "Playing";
}
