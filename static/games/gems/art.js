/** Gems, scenery and crests, drawn from a few numbers. Colours come from the stylesheet. */

import { svg } from "../../lib/dom.js";

/** @import {Card, Noble} from "./types.js" */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {(low: number, high: number) => number} Dice */

/** Each kind has its own outline, so that none is known by colour alone. @type {Record<string, Point[]>} */
const OUTLINES = {
  W: [[8, 4], [24, 4], [31, 12], [16, 30], [1, 12]],
  B: ring(12, () => 14.5),
  G: [[10, 1], [22, 1], [26, 5], [26, 27], [22, 31], [10, 31], [6, 27], [6, 5]],
  R: [[14, 2], [18, 2], [31, 25], [29, 29], [3, 29], [1, 25]],
  Y: [[16, 0.5], [29, 16], [16, 31.5], [3, 16]],
  wild: ring(10, (corner) => (corner % 2 ? 8 : 16)).map(([x, y]) => [x, y + 1]),
};

/** @type {Map<string, SVGSVGElement>} */
const cutGems = new Map();

/** @param {string} color */
export function gemIcon(color) {
  const gem = cutGems.get(color) ?? cut(color);
  cutGems.set(color, gem);
  return gem.cloneNode(true);
}

/** Hills for tier 1, a harbour for tier 2 and a city for tier 3; the same card always looks the same. @param {Card} card */
export function scenery({ id, tier }) {
  const roll = dice(id);
  const sun = svg("circle", { class: "sun", cx: roll(58, 84), cy: roll(44, 58), r: roll(7, 12) });
  const frame = { viewBox: "0 0 100 125", preserveAspectRatio: "xMaxYMax slice" };
  return picture("gem-scenery", frame, [sun, ...[hills, harbour, city][tier - 1](roll)]);
}

/** A shield in the colours that a noble asks for, under a coronet. @param {Noble} noble */
export function crest({ cost }) {
  const colors = Object.keys(cost).filter((color) => cost[color]);
  const shield = "M4 14H36V30Q36 42 20 49Q4 42 4 30Z";
  const fields = [shield, "M20 14H36V30Q36 42 20 49Z", "M20 26L33 39Q29 45 20 49Q11 45 7 39Z"];
  return picture("gem-crest", { viewBox: "0 0 40 52" }, [
    ...fields.slice(0, colors.length).map((d, at) => svg("path", { d, "data-color": colors[at] })),
    path("rim", shield),
    path("coronet", "M9 11L7 3L14 7L20 1L26 7L33 3L31 11Z"),
  ]);
}

/** Facets join the outline to a smaller copy of it, lit from the top left. @param {string} color */
function cut(color) {
  const outline = OUTLINES[color];
  const middle = outline.reduce((sum, [, y]) => sum + y, 0) / outline.length;
  const table = outline.map(([x, y]) => /** @type {Point} */ ([(x + 16) / 2, (y + middle) / 2]));
  const facets = { lit: "", shaded: "" };
  outline.forEach((from, at) => {
    const next = (at + 1) % outline.length;
    const to = outline[next];
    const light = Math.cos(Math.atan2(to[1] - from[1], to[0] - from[0]) + 0.6);
    if (Math.abs(light) > 0.35) facets[light > 0 ? "lit" : "shaded"] += polygon([from, to, table[next], table[at]]);
  });
  return picture("gem-icon", { viewBox: "-1 -1 34 34", "data-color": color }, [
    path("stone", polygon(outline)),
    path("lit", facets.lit),
    path("shaded", facets.shaded),
    path("table", polygon(table)),
  ]);
}

/** @param {Dice} roll */
function hills(roll) {
  /** @type {Point[]} */
  const peaks = [0, 1, 2, 3, 4, 5].map((at) => [at * 20, at % 2 ? roll(74, 84) : roll(54, 72)]);
  const pines = [roll(54, 64), roll(70, 78), roll(84, 94)].map(
    (x) => `M${x} ${roll(84, 96)}l6 12h-3l5 11h-7v8h-2v-8h-7l5-11h-3z`,
  );
  return [
    path("far", polygon([...peaks, [100, 125], [0, 125]])),
    path("mid", `M0 ${roll(88, 98)}Q30 ${roll(74, 90)} 55 94T100 ${roll(84, 96)}V125H0Z`),
    path("near", `M0 116Q50 ${roll(104, 114)} 100 112V125H0Z`),
    path("near", pines.join("")),
  ];
}

/** @param {Dice} roll */
function harbour(roll) {
  const [x, mast] = [roll(68, 78), roll(28, 38)];
  return [
    path("far", `M0 90V${roll(62, 74)}Q${roll(15, 35)} ${roll(54, 68)} 55 84Q80 ${roll(68, 80)} 100 82V90Z`),
    path("mid", "M0 88H100V125H0Z"),
    path("sun", `M${x + 1} 100v-${mast}q17 ${mast / 2} 15 ${mast}zM${x - 1} 100v-${mast - 7}l-14 ${mast - 7}z`),
    path("near", `M${x - 18} 102h38l-8 8h-24zM0 117${"q6-5 12.5 0t12.5 0".repeat(4)}V125H0Z`),
  ];
}

/** @param {Dice} roll */
function city(roll) {
  const roofs = ["h14", "l7-15l7 15", "q0-9 7-12q7 3 7 12", "v-4h4v4h6v-4h4v4"];
  /** @param {number} left @param {number} top @param {number} bottom */
  const skyline = (left, top, bottom) =>
    `M${left} 125${Array.from({ length: 8 }, () => `V${roll(top, bottom)}${roofs[roll(0, 3)]}`).join("")}V125Z`;
  const arches = [56, 70, 84].map((x) => `M${x} 122v-7q4-7 8 0v7z`);
  return [
    path("far", skyline(-6, 62, 84)),
    path("mid", skyline(0, 80, 100)),
    path("near", `M0 125V108${"h5v-3h5v3".repeat(10)}V125Z`),
    path("sun", arches.join("")),
  ];
}

/** Whole numbers that depend only on the text. @param {string} text @returns {Dice} */
function dice(text) {
  let state = [...text].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 7);
  return (low, high) => {
    state = Math.imul(state ^ (state >>> 15), 1664525) + 1013904223;
    return low + ((state >>> 12) % (high - low + 1));
  };
}

/** @param {number} corners @param {(corner: number) => number} radius @returns {Point[]} */
function ring(corners, radius) {
  return Array.from({ length: corners }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / corners;
    return [16 + radius(corner) * Math.sin(angle), 16 - radius(corner) * Math.cos(angle)];
  });
}

/** @param {Point[]} points */
function polygon(points) {
  return `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}Z`;
}

/** @param {string} part @param {string} d */
function path(part, d) {
  return svg("path", { class: part, d });
}

/** @param {string} kind @param {Record<string, string>} attributes @param {SVGElement[]} shapes */
function picture(kind, attributes, shapes) {
  return svg("svg", { class: kind, "aria-hidden": true, ...attributes }, shapes);
}
