/** The clocks that the room form offers, and any clock in words. */
import { el } from "../lib/dom.js";
import { field } from "./forms.js";

/** @typedef {{turn_s?: number | null, total_s?: number | null, increment_s?: number | null}} ClockSettings */

/** Every one that is a clock is long enough for a rated game. @type {(ClockSettings | undefined)[]} */
export const PRESETS = [
  undefined,
  { turn_s: 15 },
  { turn_s: 30 },
  { turn_s: 120 },
  { total_s: 180, increment_s: 2 },
  { total_s: 600, increment_s: 5 },
];

/** @param {number} seconds */
const span = (seconds) => (seconds >= 60 && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`);

/** @param {ClockSettings | null | undefined} clock */
export function clockText(clock) {
  if (clock?.turn_s) return `${span(clock.turn_s)} a move`;
  if (!clock?.total_s) return "No clock";
  return `${span(clock.total_s)} each${clock.increment_s ? `, plus ${span(clock.increment_s)} a move` : ""}`;
}

export function clockPicker() {
  const select = el("select", PRESETS.map((clock) => el("option", clockText(clock))));
  const read = () => PRESETS[select.selectedIndex];
  const consequence = el("small");
  const explain = () => {
    const penalty = read()?.turn_s ? "Run out, and a move is made for you." : "Run out, and you forfeit.";
    consequence.textContent = read() ? penalty : "Everyone takes as long as they like.";
  };
  /** @param {boolean} needed */
  const insist = (needed) => {
    select.options[0].disabled = select.options[0].hidden = needed;
    if (needed && !read()) select.selectedIndex = PRESETS.length - 1;
    explain();
  };
  select.addEventListener("change", explain);
  explain();
  const element = field("Clock", select);
  element.append(consequence);
  return { element, read, insist };
}
