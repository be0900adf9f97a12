/** Who met whom: entrant by entrant in a head-to-head round robin, and otherwise round by round. */
import { el } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { tableLink } from "./games.js";
import { byNumber, partIn } from "./reading.js";
import { entrantRow, nameCell } from "./standings.js";
import { FORFEITS, pointsInWords, pointsText } from "./words.js";

/** @import { Round, Standing, Tournament } from "../client/types.js" */

/** @param {Tournament} tournament */
export function crossTable(tournament) {
  const { standings, pairings, settings } = tournament;
  const entrants = byNumber(tournament);
  const rowOf = new Map(standings.map(({ entrant }, index) => [entrant, index + 1]));
  const headToHead = pairings.every(({ tables }) => tables.every((table) => new Set(table.entrants).size === 2));
  const grid = settings.format === "round_robin" && headToHead;

  /** @param {Round} round @param {ReturnType<typeof partIn>} part */
  function mark(round, { table, bye, opponents, points, forfeit }) {
    if (bye) return el("span", { class: "mark" }, pointsText(bye.points), el("small", "bye"));
    if (!table) return null;
    const against = opponents.length ? ` against ${listed(opponents.map((other) => entrants.get(other)?.name ?? ""))}` : "";
    const title = `Round ${round.round}${against}: ${points === undefined ? "no result yet" : pointsInWords(points)}${forfeit ? `, ${FORFEITS[forfeit]}` : ""}`;
    const href = tableLink(tournament, round, table)?.href;
    const look = ["mark", points === 1 && "won", points === 0 && "lost"];
    const content = [points === undefined ? "…" : pointsText(points), forfeit && "F", !grid && opponents.length > 0 && el("small", `v ${opponents.map((other) => rowOf.get(other)).join(" ")}`)];
    const spoken = el("span", { class: "visually-hidden" }, `. ${title}`);
    return href ? el("a", { class: look, href, title }, content, spoken) : el("span", { class: look, title }, content, spoken);
  }

  /** @param {Standing} own */
  function cells(own) {
    const parts = pairings.map((round) => ({ round, part: partIn(round, own.entrant) }));
    if (!grid) return parts.map(({ round, part }) => el("td", mark(round, part)));
    return standings.map(({ entrant }) =>
      el("td", { class: entrant === own.entrant && "self" }, parts.filter(({ part }) => part.opponents[0] === entrant).map(({ round, part }) => mark(round, part))),
    );
  }

  const columns = grid ? standings.map(({ name }, index) => el("th", { title: name }, index + 1)) : pairings.map(({ round }) => el("th", { title: `Round ${round}` }, `R${round}`));
  const rows = standings.map((each, index) => entrantRow(tournament, each, el("td", { class: "rank" }, index + 1), nameCell(each), el("td", { class: "points" }, pointsText(each.points)), cells(each)));
  const head = el("tr", el("th", { class: "rank", "aria-label": "Row" }, "#"), el("th", { class: "name" }, "Name"), el("th", "Points"), columns);
  const key = grid ? "A cell has the row’s points against that column’s entrant." : "A cell has that round’s points, over the opponents’ row numbers.";
  return [
    el("div", { class: "cross", tabindex: 0, role: "region", "aria-label": "Cross-table", "data-key": "cross" }, el("table", { class: "sheet" }, el("thead", head), el("tbody", rows))),
    el("p", { class: "key" }, `${key} F is a forfeit. Choose a result to see its game.`),
  ];
}
