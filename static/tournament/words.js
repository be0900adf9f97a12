/** A tournament in words. */
import { el } from "../lib/dom.js";
import { counted, digits } from "../lib/words.js";
import { isOver, partIn, roundInPlay, unfinished } from "./reading.js";

/** @import { Standing, Tournament } from "../client/types.js" */

export const FORMATS = { swiss: "Swiss", round_robin: "Round robin" };
/** @type {Record<string, string>} */
export const FORFEITS = { no_show: "did not come", withdrawn: "left the tournament", resigned: "resigned", timeout: "ran out of time" };
const STATUSES = { active: "", needs_partner: "needs a partner", withdrawn: "withdrawn", absent: "absent", removed: "removed" };
const FRACTIONS = Object.entries({ "": 0, "¼": 1 / 4, "⅓": 1 / 3, "½": 1 / 2, "⅔": 2 / 3, "¾": 3 / 4 });
const TICK_MS = 250;

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} rank */
export const ordinal = (rank) => rank + ENDINGS[ordinals.select(rank)];

/** @param {number} value */
export const decimal = (value) => String(Number(value.toFixed(2)));

/** "2½", as on a wall chart. @param {number} points */
export function pointsText(points) {
  const whole = Math.floor(points + 0.005);
  const [glyph] = FRACTIONS.find(([, part]) => Math.abs(points - whole - part) < 0.005) ?? [];
  return glyph === undefined ? decimal(points) : `${whole || !glyph ? whole : ""}${glyph}`;
}

/** @param {number} points */
export const pointsInWords = (points) => `${pointsText(points)} ${points > 0 && points < 1.005 ? "point" : "points"}`;

/** @param {{title: string}} tournament @param {string} game Its title. */
export const titleOf = ({ title }, game) => title || `${game} tournament`;

/** @param {Standing} standing */
export const noteOn = ({ status, players, level }) => STATUSES[status] || (!level && players.some(({ bot }) => bot) ? "bot" : "");

/** It counts while `tickCountdowns` runs. @param {number} until By this device's clock. */
const countdown = (until) => el("span", { class: "countdown", role: "timer", dataset: { until } }, timeTo(until));

/** @param {number} until */
const timeTo = (until) => digits(Math.max(0, until - Date.now()));

/** @param {AbortSignal} signal */
export function tickCountdowns(signal) {
  const timer = setInterval(() => {
    for (const face of document.querySelectorAll(".countdown")) {
      const text = timeTo(Number(face.getAttribute("data-until")));
      if (face.textContent !== text) face.textContent = text;
    }
  }, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Tournament} tournament */
export const timeToArrive = ({ arrive_by }) => (arrive_by === null ? [] : ["Whoever has not sat down in ", countdown(arrive_by), " forfeits."]);

/** Where the tournament is, as a heading and a line under it. @param {Tournament} tournament @returns {[string, (string | Node)[]]} */
export function progressOf(tournament) {
  const { status, round, rounds, standings, next_round_at } = tournament;
  const entrants = counted(standings.length, tournament.settings.partners === "fixed" ? "team" : "entrant");
  if (status === "open") return ["Open for entries", standings.length ? [`${entrants} so far`] : []];
  if (status === "cancelled") return ["Cancelled", [round ? `in round ${round}` : "before the start"]];
  if (status === "finished") return ["Finished", [`${entrants}, ${counted(round, "round")}`]];
  const inPlay = roundInPlay(tournament);
  if (inPlay) return [`Round ${round} of ${rounds}`, [`${unfinished(inPlay).length} of ${counted(inPlay.tables.length, "table")} still playing`]];
  if (!round) return ["Starting", ["Pairing round 1…"]];
  return [`Round ${round} of ${rounds} is over`, next_round_at && round < rounds ? [`Round ${round + 1} starts in `, countdown(next_round_at)] : []];
}

/** What has become of the viewer, and what comes next. @param {Tournament} tournament @param {Standing} own @returns {string} */
export function prospectOf(tournament, own) {
  const { status, round, rounds, pairings, me } = tournament;
  if (own.status === "removed") return "The organiser has removed you from this tournament.";
  if (status === "cancelled") return "The organiser cancelled the tournament.";
  if (isOver(tournament)) return `You finished ${ordinal(own.rank)} of ${tournament.standings.length}, with ${pointsInWords(own.points)}.`;
  if (own.status === "withdrawn") return "You have withdrawn. Your results stand.";
  if (own.status === "absent") return "You missed two games in a row, so you are not paired until you join again.";
  if (own.status === "needs_partner") return "You still need a partner, and are not paired until you have one.";
  if (me?.room) return `Your table for round ${round} is ready.`;
  const last = pairings.at(-1);
  if (!last) return "You’re in. Keep this page open, and it takes you to your table when the first round starts.";
  const { table, bye, points, forfeit } = partIn(last, own.entrant);
  const next = round < rounds ? "This page takes you to your next table." : "That was the last round.";
  if (bye) return `You have a bye in round ${round}: you sit it out${bye.points ? ` and get ${pointsInWords(bye.points)}` : ""}. ${next}`;
  if (!table) return round < rounds ? `You play from round ${round + 1}. This page takes you to your table.` : "The last round was paired before you joined.";
  if (table.status !== "finished") return "Your table is being set…";
  if (forfeit === "no_show") return `You missed your game in round ${round}, and forfeited it. ${next}`;
  if (points === undefined) return `Your result is shown once every table has played this deal. ${next}`;
  return `You got ${pointsInWords(points)} in round ${round}${table.result?.dealt ? "" : ", without a game"}. ${next}`;
}
