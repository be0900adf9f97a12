/** The review as a whole: a line for each player, and the lists of mistakes and lucky turns. */
import { el } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { humanized } from "../lib/words.js";
import { sign, signed } from "./findings.js";

/** @import { RoomState } from "../lib/types.js" */
/** @import { Finding, Review } from "./types.js" */

export const NO_MISTAKES = "Well played: the review found no mistakes.";

/** @param {Review} review @param {RoomState} state */
export function drawPlayers({ seats }, state) {
  const head = el("tr", el("td"), ["Mistakes", "Lost", "Luck"].map((name) => el("th", { scope: "col" }, name)));
  const rows = seats.map(({ mistakes, lost, luck }, seat) =>
    el("tr", el("th", { scope: "row" }, el("bdi", nameAt(state, seat))), [mistakes, signed(-lost), signed(luck)].map((figure) => el("td", figure))),
  );
  return [
    el("table", { "aria-label": "Players" }, el("thead", head), el("tbody", rows)),
    el("p", { class: "soft" }, "Lost is what moves cost and Luck is what the cards gave, in points of winning chance. A move is judged only on what its player could see."),
  ];
}

/** @param {Review} review @param {Finding[]} findings @param {Finding | undefined} current @param {RoomState} state @param {(finding: Finding) => void} choose */
export function drawFindings({ seats }, findings, current, state, choose) {
  /** @param {Finding} finding */
  const row = (finding) =>
    el(
      "li",
      el(
        "button",
        { type: "button", "aria-current": finding === current, onclick: () => choose(finding) },
        sign(finding.kind),
        el("span", el("bdi", nameAt(state, finding.seat)), " ", el("small", `${humanized(finding.kind)}, move ${finding.move}`)),
        " ",
        el("b", signed(finding.change), el("span", { class: "visually-hidden" }, " points")),
      ),
    );
  const [mistakes, luck] = [findings.filter(({ mistake }) => mistake), findings.filter(({ mistake }) => !mistake)];
  const title = mistakes.length < seats.reduce((sum, seat) => sum + seat.mistakes, 0) ? "Costliest mistakes" : "Mistakes";
  return [
    el("h2", title),
    mistakes.length ? el("ul", { "aria-label": title }, mistakes.map(row)) : el("p", NO_MISTAKES),
    luck.length > 0 && [el("h2", "Lucky turns"), el("ul", { "aria-label": "Lucky turns" }, luck.map(row))],
  ];
}
