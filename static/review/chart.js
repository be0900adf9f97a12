/** Each player's chance of winning, as a chart that scrubs the replay. */
import { el, fill, svg } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { humanized } from "../lib/words.js";
import { namedSeats, sample, stroke } from "../replay/chart.js";
import { iconButton } from "../ui/icons.js";
import { percent, SIGNS } from "./findings.js";

/** @import { Finding, Viewer } from "./types.js" */

/** Room for a mark at the edge, and for the scale where the chart is wide enough to have one. */
const [EDGE, SCALE_PX, WIDE_PX] = [9, 40, 400];
/** How near a tap must be to a mark, and how far a pointer moves before it is dragging. */
const [REACH_PX, SLIP_PX] = [14, 5];
/** Left, right, Home and End are the replay's own keys. @type {Record<string, number>} */
const STEPS = { ArrowUp: 1, ArrowDown: -1, PageUp: 10, PageDown: -10 };

/** @param {Viewer} viewer @param {number[][]} chances By position. @param {Finding[]} findings @param {(finding: Finding) => void} choose @param {AbortSignal} signal */
export function chanceChart({ moments, seat: own, go }, chances, findings, choose, signal) {
  const last = moments.length - 1;
  const { state, moves } = moments[last];
  const seats = state.seats.map((_, seat) => seat);
  const named = namedSeats(seats, own);
  let [width, height, start, shown] = [0, 0, 0, 0];
  /** Where the pointer went down, until it has moved away. @type {number | null} */
  let tapped = null;
  /** @param {number} at */
  const x = (at) => start + (at / Math.max(1, last)) * (width - start - EDGE);
  /** @param {number} at @param {number} seat */
  const y = (at, seat) => level(chances[at][seat]);
  /** @param {number} chance */
  const level = (chance) => EDGE + (1 - chance) * (height - 2 * EDGE);

  const [picture, cursor, legend] = [svg("svg", { "aria-hidden": true }), svg("g"), el("ul", { class: "legend" })];
  const slider = { role: "slider", tabindex: 0, "aria-label": "Chance of winning, by move", "aria-valuemin": 0, "aria-valuemax": last };
  const plot = el("div", { class: "chance-plot", ...slider, onpointerdown: grab, onpointermove: drag, onpointerup: release, onkeydown: press }, picture);
  /** @param {"back" | "forward"} glyph @param {string} label @param {number} by */
  const step = (glyph, label, by) => iconButton(glyph, label, { class: "chance-step", "data-repeats": true, onclick: () => go(shown + by) });
  const element = el(
    "figure",
    { class: "score-chart chance-chart" },
    el("figcaption", "Chance of winning"),
    legend,
    step("back", "Previous move", -1),
    plot,
    step("forward", "Next move", 1),
  );
  const resizes = new ResizeObserver(draw);
  resizes.observe(plot);
  signal.addEventListener("abort", () => resizes.disconnect());

  function draw() {
    [width, height] = [plot.clientWidth, plot.clientHeight];
    start = width < WIDE_PX ? EDGE : SCALE_PX;
    /** @param {number} seat */
    const path = (seat) => `M${chances.map((_, at) => `${x(at).toFixed(1)} ${y(at, seat).toFixed(1)}`).join("L")}`;
    fill(
      picture,
      [0, 0.5, 1].map((chance) => svg("path", { class: "grid", d: `M${x(0)} ${level(chance)}H${x(last)}` })),
      width >= WIDE_PX && [0, 0.5, 1].map((chance) => svg("text", { x: start - 8, y: level(chance) + 3, "text-anchor": "end" }, percent(chance))),
      seats.filter((seat) => !named.includes(seat)).map((seat) => svg("path", { class: "faint", d: path(seat) })),
      named.map((seat, pen) => stroke(pen, path(seat), [])),
      cursor,
      findings.toReversed().map(mark),
    );
    point(shown);
  }

  /** @param {Finding} finding */
  function mark({ kind, at, seat, move }) {
    return svg(
      "g",
      { class: ["finding-mark", kind], transform: `translate(${x(at)} ${y(at, seat)}) scale(${width < WIDE_PX ? 0.8 : 1})` },
      svg("title", `Move ${move}: ${humanized(kind)}, ${nameAt(state, seat)}`),
      kind === "luck" ? svg("path", { d: "M0-9 2.8-2.8 9 0 2.8 2.8 0 9-2.8 2.8-9 0-2.8-2.8z" }) : [svg("circle", { r: 8 }), svg("text", { y: 3.5 }, SIGNS[kind])],
    );
  }

  /** @param {number} at */
  function point(at) {
    shown = at;
    fill(cursor, svg("path", { class: "cursor", d: `M${x(at)} 0V${height}` }), named.map((seat, pen) => stroke(pen, "", [[x(at), y(at, seat)]])));
    fill(legend, named.map((seat, pen) => el("li", sample(pen), el("bdi", nameAt(state, seat)), " ", el("b", percent(chances[at][seat])))));
    const figures = named.map((seat) => `${nameAt(state, seat)} ${percent(chances[at][seat])}`);
    plot.setAttribute("aria-valuenow", String(at));
    plot.setAttribute("aria-valuetext", `Move ${moments[at].moves} of ${moves}: ${figures.join(", ")}`);
  }

  /** @param {PointerEvent} pointer */
  function grab(pointer) {
    if (pointer.button) return;
    plot.setPointerCapture(pointer.pointerId);
    tapped = pointer.clientX;
    scrub(pointer);
  }

  /** @param {PointerEvent} pointer */
  function drag(pointer) {
    if (!plot.hasPointerCapture(pointer.pointerId) || (tapped !== null && Math.abs(pointer.clientX - tapped) < SLIP_PX)) return;
    tapped = null;
    scrub(pointer);
  }

  /** @param {PointerEvent} pointer */
  function scrub({ clientX }) {
    go(Math.round(((clientX - plot.getBoundingClientRect().left - start) / (width - start - EDGE)) * last));
  }

  /** A tap on a mark chooses it. @param {PointerEvent} pointer */
  function release({ clientX, clientY }) {
    const { left, top } = plot.getBoundingClientRect();
    /** @param {Finding} finding */
    const distance = ({ at, seat }) => Math.hypot(clientX - left - x(at), clientY - top - y(at, seat));
    const [nearest] = findings.filter((finding) => distance(finding) < REACH_PX).sort((a, b) => distance(a) - distance(b));
    if (tapped !== null && nearest) choose(nearest);
    tapped = null;
  }

  /** @param {KeyboardEvent} key */
  function press(key) {
    if (!STEPS[key.key]) return;
    key.preventDefault();
    go(shown + STEPS[key.key]);
  }

  return { element, point };
}
