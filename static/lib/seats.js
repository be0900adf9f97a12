/** What a room's state says of its seats. */
import { listedBriefly } from "./words.js";

/** @import { GameInfo, Outcome, RoomState } from "./types.js" */

/** @param {RoomState} state */
export const isMyTurn = ({ seat, to_act }) => seat !== null && to_act.includes(seat);

/** @param {RoomState} state @param {number | null} seat */
export const nameAt = (state, seat) => (seat === null ? "The host" : (state.seats[seat]?.name ?? `Seat ${seat + 1}`));

/** Each seat's team. @param {RoomState} state @param {GameInfo} game */
export const teamsOf = ({ seats }, game) => game.teams?.[seats.length] ?? seats.map((_, seat) => seat);

/** Whether it was stopped with no result, which is not the same as lost by all. @param {Outcome} outcome */
export const wasCalledOff = ({ winners, ranks, reason }) =>
  ["abort", "abandoned", "cancelled", "closed"].includes(reason) && !winners.length && ranks.every((rank) => rank === 1);

/** @param {RoomState} state @param {Outcome} outcome @param {GameInfo} game */
export function verdict(state, outcome, game) {
  const { winners } = outcome;
  const teams = teamsOf(state, game);
  const oneSide = new Set(teams).size === 1;
  if (!winners.length) {
    if (!oneSide || wasCalledOff(outcome)) return "Game over";
    if (teams.length > 1) return state.seat === null ? "They lose together" : "You lose together";
    return state.seat === null ? `${nameAt(state, 0)} loses` : "You lose";
  }
  const others = winners.filter((seat) => seat !== state.seat).map((seat) => nameAt(state, seat));
  const mine = others.length < winners.length;
  const names = listedBriefly(mine ? ["You", ...others] : others);
  if (winners.some((seat) => teams[seat] !== teams[winners[0]])) return `${names} share the win`;
  if (winners.length > 1 && winners.length === teams.length) return mine ? "You win together!" : "They win together";
  return mine ? `${names} win!` : `${names} ${winners.length > 1 ? "win" : "wins"}`;
}
