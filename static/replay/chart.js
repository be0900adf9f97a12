/** The score over a game. Each line has a dash and a marker of its own, and the same figures come as a table. */
import { el, svg } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { counted } from "../lib/words.js";

/** @import { RoomState } from "../lib/types.js" */
/** @import { Moment } from "./types.js" */
/** @typedef {{moves: number, scores: number[]}} Point */

const MARGIN = { top: 10, right: 10, bottom: 22, left: 32 };
const MARKERS_A_LINE = 5;
const MOST_FAINT_LINES = 40;
const PENS = [
  { dash: "none", marker: "M-4 0a4 4 0 1 0 8 0 4 4 0 1 0-8 0" },
  { dash: "7 4", marker: "M-3.5-3.5h7v7h-7z" },
  { dash: "2 3", marker: "M0-5 5 4H-5z" },
  { dash: "9 3 2 3", marker: "M0-5 5 0 0 5-5 0z" },
  { dash: "13 4", marker: "M0 5 5-4H-5z" },
  { dash: "4 2 1 2 1 2", marker: "M-1.5-5h3v3.5H5v3H1.5V5h-3V1.5H-5v-3h3.5z" },
];

/**
 * Null where the game keeps no score, or no score ever changed.
 * @param {Moment[]} moments
 * @param {{width: number, height: number, lowestWins: boolean, own?: number | null}} look `own` is a seat that must be among those named.
 * @returns {{element: HTMLElement, point: (moves: number) => void} | null}
 */
export function scoreChart(moments, { width, height, lowestWins, own = null }) {
  const points = changes(moments);
  const end = moments.at(-1);
  if (!end?.moves || points.length < 2) return null;
  const { state } = end;
  const ranked = state.seats.map((_, seat) => seat).filter((seat) => seat < points[0].scores.length);
  ranked.sort((a, b) => (state.outcome?.ranks[a] ?? 0) - (state.outcome?.ranks[b] ?? 0));
  const named = namedSeats(ranked, own);
  const others = ranked.filter((seat) => !named.includes(seat));

  const levels = gridLevels(points.flatMap(({ scores }) => scores));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  /** @param {number} moves */
  const x = (moves) => MARGIN.left + (moves / end.moves) * (width - MARGIN.left - MARGIN.right);
  /** @param {number} score */
  const y = (score) => height - MARGIN.bottom - ((score - low) / (high - low)) * (height - MARGIN.top - MARGIN.bottom);
  /** @param {number} seat @param {number} moves */
  const scoreAt = (seat, moves) => (points.findLast((point) => point.moves <= moves) ?? points[0]).scores[seat];
  /** @param {number} seat */
  const path = (seat) => `M${x(0)} ${y(points[0].scores[seat])}${points.map(({ moves, scores }) => `H${x(moves)}V${y(scores[seat])}`).join("")}H${x(end.moves)}`;

  const lines = named.map((seat, pen) => {
    // Staggered, so that lines which run together each still show a marker.
    const stops = Array.from({ length: MARKERS_A_LINE }, (_, nth) => ((nth + (pen + 0.5) / named.length) / MARKERS_A_LINE) * end.moves);
    return stroke(pen, path(seat), [...stops, end.moves].map((moves) => [x(moves), y(scoreAt(seat, moves))]));
  });
  const cursor = svg("path", { class: "cursor" });
  const title = lowestWins ? "Score by move (lowest wins)" : "Score by move";
  const summary = named.map((seat) => `${nameAt(state, seat)} from ${scoreAt(seat, 0)} to ${scoreAt(seat, end.moves)}`);
  const picture = svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Over ${counted(end.moves, "move")}: ${summary.join("; ")}.` },
    levels.map((level) => [
      svg("path", { class: "grid", d: `M${x(0)} ${y(level)}H${x(end.moves)}` }),
      svg("text", { x: MARGIN.left - 6, y: y(level) + 4, "text-anchor": "end" }, level.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 })),
    ]),
    svg("text", { x: x(0), y: height - 4 }, "Deal"),
    svg("text", { x: x(end.moves), y: height - 4, "text-anchor": "end" }, `Move ${end.moves}`),
    others.slice(0, MOST_FAINT_LINES).map((seat) => svg("path", { class: "faint", d: path(seat) })),
    cursor,
    lines.toReversed(),
  );
  const keys = named.map((seat, pen) => el("li", sample(pen), el("bdi", nameAt(state, seat))));
  const element = el(
    "figure",
    { class: "score-chart" },
    el("figcaption", title),
    picture,
    el("ul", { class: "legend" }, keys, others.length > 0 && el("li", { class: "soft" }, `and ${counted(others.length, "other")}`)),
    asTable(points, ranked, state),
  );
  return { element, point: (moves) => cursor.setAttribute("d", `M${x(moves)} ${y(low)}V${y(high)}`) };
}

/** As many seats as there are pens. @param {number[]} seats @param {number | null} own One that must be among them. */
export function namedSeats(seats, own) {
  const named = seats.slice(0, PENS.length);
  if (own !== null && seats.includes(own) && !named.includes(own)) named[named.length - 1] = own;
  return named;
}

/** A line's key. @param {number} pen */
export const sample = (pen) => svg("svg", { viewBox: "0 0 36 12", "aria-hidden": true }, stroke(pen, "M0 6H36", [[18, 6]]));

/** @param {number} pen @param {string} d @param {number[][]} marks */
export function stroke(pen, d, marks) {
  const { dash, marker } = PENS[pen];
  const markers = marks.map(([x, y]) => svg("path", { class: "marker", d: marker, transform: `translate(${x} ${y})` }));
  return svg("g", { class: `pen-${pen}` }, svg("path", { class: "line", d, "stroke-dasharray": dash }), markers);
}

/** The scores at the deal, and wherever they changed. @param {Moment[]} moments @returns {Point[]} */
function changes(moments) {
  return moments.flatMap(({ moves, scores }, at) => (scores && String(scores) !== String(moments[at - 1]?.scores) ? { moves, scores } : []));
}

/** Round numbers that span the scores and zero. @param {number[]} scores */
function gridLevels(scores) {
  const low = scores.reduce((a, b) => Math.min(a, b), 0);
  const high = scores.reduce((a, b) => Math.max(a, b), low + 1);
  const rough = Math.max((high - low) / 5, scores.every(Number.isInteger) ? 1 : 0);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, nth) => (first + nth) * step);
}

/** Filled in when first opened, as a long game at a big table has many cells. @param {Point[]} points @param {number[]} seats @param {RoomState} state */
function asTable(points, seats, state) {
  const details = el("details", el("summary", { dataset: { key: "score-table" } }, "Scores as a table"));
  const build = () => {
    const head = el("tr", ["Move", ...seats.map((seat) => nameAt(state, seat))].map((name) => el("th", { scope: "col" }, name)));
    const rows = points.map(({ moves, scores }) => el("tr", el("th", { scope: "row" }, moves || "Deal"), seats.map((seat) => el("td", scores[seat]))));
    details.append(el("div", { tabindex: 0, role: "region", "aria-label": "Scores" }, el("table", el("thead", head), el("tbody", rows))));
  };
  details.addEventListener("toggle", build, { once: true });
  return details;
}
