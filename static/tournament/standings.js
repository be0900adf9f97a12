/** The standings, and the podium. */
import { el } from "../lib/dom.js";
import { listedBriefly } from "../lib/words.js";
import { icon } from "../ui/icons.js";
import { decimal, noteOn, ordinal, pointsInWords, pointsText } from "./words.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Standing, Tournament } from "../client/types.js" */

const STEPS = 3;

/** @param {Tournament} tournament @param {Standing} standing @param {Child[]} cells */
export function entrantRow({ me }, standing, ...cells) {
  const mine = standing.entrant === me?.standing?.entrant;
  return el("tr", { class: [mine && "mine", standing.status], "data-key": standing.entrant }, ...cells);
}

/** @param {Standing} standing */
export const nameCell = (standing) => el("th", { scope: "row", class: "name" }, el("bdi", standing.name), noteOn(standing) && [" ", el("small", noteOn(standing))]);

/** @param {Tournament} tournament @param {((standing: Standing) => Child) | null} buttons */
export function standingsTable(tournament, buttons) {
  const { standings, tie_breaks } = tournament;
  if (!standings.length) return el("p", { class: "empty soft" }, "Nobody has joined yet.");
  const scored = tournament.round > 0;
  /** On a phone there is space for the first tie-break alone. @param {number} index */
  const minor = (index) => ({ class: ["soft", index > 0 && "wide-only"] });
  const rows = (scored ? standings : [...standings].sort((a, b) => a.entrant - b.entrant)).map((each, index) =>
    entrantRow(
      tournament,
      each,
      el("td", { class: "rank" }, scored ? each.rank : index + 1),
      nameCell(each),
      scored && [el("td", { class: "points" }, pointsText(each.points)), el("td", minor(1), each.games), ...each.tie_breaks.map((value, at) => el("td", minor(at), decimal(value)))],
      buttons && el("td", { class: "buttons" }, buttons(each)),
    ),
  );
  const head = el(
    "tr",
    el("th", { class: "rank", "aria-label": scored ? "Rank" : "Number" }, "#"),
    el("th", { class: "name" }, "Name"),
    scored && [el("th", "Points"), el("th", minor(1), "Games"), ...tie_breaks.map(({ title, meaning }, at) => el("th", { ...minor(at), title: meaning }, title))],
    buttons && el("th", el("span", { class: "visually-hidden" }, "Actions")),
  );
  return [
    el("table", { class: "sheet", "aria-label": scored ? "Standings" : "Entrants" }, el("thead", head), el("tbody", rows)),
    el(
      "div",
      { class: "key" },
      el("p", "A game is worth one point: each side gets the share of the other sides that it beat. Ties are broken in this order."),
      el("ol", tie_breaks.map(({ title, meaning }) => el("li", el("strong", `${title}. `), meaning))),
    ),
  ];
}

/** Those who are level share a step. @param {Tournament} tournament */
export function podium({ status, standings }) {
  const placed = standings.filter(({ rank, games, points }) => rank <= STEPS && (games || points));
  if (status !== "finished" || !placed.length) return null;
  const steps = [...new Set(placed.map(({ rank }) => rank))].map((rank) => {
    const sharing = placed.filter((each) => each.rank === rank);
    const names = el("strong", listedBriefly(sharing.map(({ name }) => name)));
    return el("li", { class: `place-${rank}` }, rank === 1 && icon("crown"), names, el("span", pointsInWords(sharing[0].points)), el("b", ordinal(rank)));
  });
  return el("ol", { class: "podium", "aria-label": "Podium", "data-key": "podium" }, steps);
}
