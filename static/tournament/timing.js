/** The settings that an organiser chooses at first, and can change later. */
import { el } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { clockText, PRESETS } from "../ui/clock-presets.js";
import { field } from "../ui/forms.js";

/** @import { TournamentSettings as Settings } from "../client/types.js" */

const MOST_ROUNDS = 32;
const USUAL = { rounds: null, clock: { turn_s: 60 }, pace_s: 0.5, pause_s: 10, arrive_s: 120 };
const CLOCKS = [...PRESETS.flatMap((clock) => clock ?? []), USUAL.clock].sort((a, b) => (a.turn_s ?? Infinity) - (b.turn_s ?? Infinity) || 0);
const DAY_S = 86_400;

/** @param {number} seconds */
export function span(seconds) {
  const [size, unit] = /** @type {[number, string][]} */ ([[DAY_S, "day"], [3600, "hour"], [60, "minute"]]).find(([each]) => seconds >= each && seconds % each === 0) ?? [1, "second"];
  return counted(seconds / size, unit);
}

/**
 * A select that also offers the present value, whatever that is.
 * @template Value
 * @param {string} label @param {Value[]} usual @param {Value} present @param {(value: Value) => string} words @param {string} [hint]
 */
export function choice(label, usual, present, words, hint) {
  const values = usual.some((value) => words(value) === words(present)) ? usual : [present, ...usual];
  const select = el("select", values.map((value) => el("option", { selected: words(value) === words(present) }, words(value))));
  const first = select.selectedIndex;
  return { element: field(label, select, hint), read: () => values[select.selectedIndex], changed: () => select.selectedIndex !== first };
}

/** @param {Pick<Settings, keyof typeof USUAL>} settings @param {number} paired How many rounds there have been. */
export function timingFields({ rounds, clock, pace_s, pause_s, arrive_s } = USUAL, paired = 0) {
  const counts = Array.from({ length: MOST_ROUNDS }, (_, index) => index + 1).filter((count) => count >= paired);
  return {
    rounds: choice("Rounds", /** @type {(number | null)[]} */ (counts), rounds, (count) => String(count ?? "Enough to find a winner")),
    clock: choice("Clock", CLOCKS, clock ?? USUAL.clock, clockText, paired ? "It applies from the next round." : undefined),
    pace_s: choice("Pace", [0, 0.25, 0.5, 1, 2, 5], pace_s, (pace) => (pace ? `${span(pace)} a turn` : "As fast as they play"), "Slows bots down enough to be watched. It costs no clock time."),
    pause_s: choice("Pause between rounds", [0, 5, 10, 30, 60, 300, 900, 3600, DAY_S], pause_s, (pause) => (pause ? span(pause) : "None")),
    arrive_s: choice("Time to come to the table", [15, 30, 60, 120, 300, 900, 3600, DAY_S], arrive_s, span, "Whoever comes later forfeits that game."),
  };
}
