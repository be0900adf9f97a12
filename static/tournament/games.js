/** A round's tables, each with the way to watch or replay it. */
import { el } from "../lib/dom.js";
import { roomUrl } from "../lib/urls.js";
import { replayUrl } from "../replay/source.js";
import { byNumber, roundInPlay, sidesAt, unfinished } from "./reading.js";
import { FORFEITS, pointsInWords, pointsText, timeToArrive } from "./words.js";

/** @import { Pairing, Round, Tournament } from "../client/types.js" */

const STATUSES = { seating: "Being set", waiting: "Waiting", playing: "Playing", finished: "Finished" };

/** Null where there is nothing that the viewer may see. @param {Tournament} tournament @param {Round} round @param {Pairing} table */
export function tableLink({ me, watchable, settings }, { over }, { room, status, result }) {
  if (!room) return null;
  if (room === me?.room) return { href: roomUrl(room), label: "Play" };
  if (status !== "finished") return watchable ? { href: roomUrl(room), label: "Watch" } : null;
  return result?.dealt && (over || !settings.duplicate) ? { href: replayUrl(room), label: "Replay" } : null;
}

/** @param {Tournament} tournament @param {Round} round @param {Pairing[]} tables */
function tableList(tournament, round, tables) {
  const entrants = byNumber(tournament);
  const rows = tables.map((table) => {
    const { result } = table;
    const link = tableLink(tournament, round, table);
    const sides = sidesAt(table).map(({ seat, entrants: members }) =>
      el(
        "span",
        { class: ["team", result && result.points[seat] > 0 && result.points[seat] === Math.max(...result.points) && "won"] },
        el("bdi", members.map((entrant) => entrants.get(entrant)?.name).join(" & ")),
        result && [el("small", FORFEITS[result.forfeits[seat] ?? ""] ?? (result.dealt && `score ${result.scores[seat].toLocaleString("en")}`)), el("b", pointsText(result.points[seat]))],
      ),
    );
    const content = [
      el("span", { class: "number" }, el("span", { class: "visually-hidden" }, "Table "), table.table),
      el("span", { class: "teams" }, sides),
      el("span", { class: link ? "go" : "soft" }, link && table.status === "waiting" && link.label === "Watch" ? STATUSES.waiting : (link?.label ?? STATUSES[table.status])),
    ];
    const mine = table.entrants.some((entrant) => entrant === tournament.me?.standing?.entrant);
    return el("li", { class: mine && "mine", "data-key": `${round.round} ${table.table}` }, link ? el("a", { href: link.href }, content) : el("div", content));
  });
  return el("ol", { class: "pairings" }, rows);
}

/** @param {Tournament} tournament */
export function tablesInPlay(tournament) {
  const round = roundInPlay(tournament);
  if (!round || !unfinished(round).length) return null;
  const notes = [!tournament.watchable && "All tables have the same deal, so none can be seen until the round is over. ", ...timeToArrive(tournament)].filter(Boolean);
  return el(
    "section",
    { class: "in-play panel", "aria-label": "Tables in play", "data-key": "in play" },
    el("h2", "Tables in play"),
    notes.length > 0 && el("p", { class: "key" }, notes),
    el("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Tables", "data-key": "tables" }, tableList(tournament, round, unfinished(round))),
  );
}

/** @param {Tournament} tournament @param {number | null} chosen Null for the latest. @param {(round: number) => void} choose */
export function gamesByRound(tournament, chosen, choose) {
  const { pairings } = tournament;
  const round = pairings.find((each) => each.round === chosen) ?? pairings[pairings.length - 1];
  const entrants = byNumber(tournament);
  const picks = pairings.map(({ round: number }) =>
    el("button", { class: "button", type: "button", "aria-label": `Round ${number}`, "aria-pressed": number === round.round, "data-key": number, onclick: () => choose(number) }, number),
  );
  return [
    el("div", { class: "row rounds", "data-key": "rounds" }, el("strong", "Round"), picks),
    tableList(tournament, round, round.tables),
    ...round.byes.map(({ entrant, points }) => el("p", { class: "key" }, el("bdi", entrants.get(entrant)?.name), ` has a bye${points ? `, and gets ${pointsInWords(points)}` : ""}.`)),
  ];
}
