/** Questions that every part of the page asks of a tournament. */

/** @import { Pairing, Round, Standing, Tournament } from "../client/types.js" */

/** @param {Tournament} tournament */
export const isOver = ({ status }) => status === "finished" || status === "cancelled";

/** @param {Tournament} tournament @param {string} type */
export const may = ({ me }, type) => Boolean(me?.commands.includes(type));

/** Whether a newcomer would get a game. A round robin adds rounds for them. @param {Tournament} tournament */
export function takesEntries({ status, settings, round, rounds }) {
  return status === "open" || (status === "running" && settings.late_entries && (round < rounds || settings.format === "round_robin"));
}

/** @param {Standing | null | undefined} standing */
export const isIn = (standing) => standing?.status === "active" || standing?.status === "needs_partner";

/** @param {Tournament} tournament */
export const byNumber = ({ standings }) => new Map(standings.map((standing) => [standing.entrant, standing]));

/** @param {Tournament} tournament */
export const roundInPlay = ({ status, pairings }) => (status === "running" ? pairings.find(({ over }) => !over) : undefined);

/** @param {Round | undefined} round */
export const unfinished = (round) => round?.tables.filter(({ status }) => status !== "finished") ?? [];

/** Each side's entrants, and a seat at which to read its result. @param {Pairing} table */
export function sidesAt({ entrants, sides }) {
  return [...new Set(sides)].map((side) => ({ seat: sides.indexOf(side), entrants: [...new Set(entrants.filter((_, seat) => sides[seat] === side))] }));
}

/** What an entrant did in a round. With neither a table nor a bye, they were not in it. @param {Round} round @param {number} entrant */
export function partIn(round, entrant) {
  const table = round.tables.find(({ entrants }) => entrants.includes(entrant));
  const seat = table?.entrants.indexOf(entrant) ?? -1;
  const opponents = [...new Set(table?.entrants.filter((_, other) => table.sides[other] !== table.sides[seat]))];
  const bye = round.byes.find((each) => each.entrant === entrant);
  return { table, bye, opponents, points: bye?.points ?? table?.result?.points[seat], forfeit: table?.result?.forfeits[seat] };
}
