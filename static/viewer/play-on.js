/** "Play on from here": a new room that starts at the position on show. */
import { el } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { api } from "../net/api.js";
import { signIn } from "../net/identity.js";
import { goAndSit } from "../room/arrival.js";
import { botLevel } from "../ui/bot-level.js";
import { openDialog } from "../ui/dialog.js";
import { checkField, field, form, nameInput, submitButton } from "../ui/forms.js";

/** @import { GameInfo, RoomState } from "../lib/types.js" */
/** @import { Source } from "../replay/types.js" */

/** @param {Source} source @param {GameInfo} game @param {RoomState} state @param {number | null} watched The seat whose hand is on show. */
export function offerToPlayOn(source, game, state, watched) {
  const name = nameInput();
  const usual = watched ?? state.to_act[0] ?? 0;
  const seats = el("select", state.seats.map((_, seat) => el("option", { selected: seat === usual }, nameAt(state, seat))));
  const bots = el("input", { type: "checkbox", checked: true });
  const submit = async () => {
    const room = await roomAt(source, state, name.value.trim());
    goAndSit(room, { seat: seats.selectedIndex, bots: bots.checked ? botLevel(game, state.bot_levels) : undefined });
  };
  openDialog(
    "Play on from here",
    el("p", { class: "soft" }, "A new room starts at this position. Anyone who has seen the replay knows the cards."),
    form(
      submit,
      field("Your name", name),
      field("Take the seat of", seats),
      state.seats.length > 1 && checkField("Bots take the other seats", bots, "Untick this to invite friends instead."),
      submitButton("Make the room"),
    ),
  );
}

/**
 * Goes straight to the position, against the strongest bots unless a level has been chosen.
 * @param {Source} source @param {GameInfo} game @param {RoomState} state @param {number} seat @param {AbortSignal} signal
 */
export async function tryAgain(source, game, state, seat, signal) {
  const room = await roomAt(source, state);
  if (!signal.aborted) goAndSit(room, { seat, bots: botLevel(game, state.bot_levels, "expert") });
}

/** @param {Source} source @param {RoomState} state @param {string} [name] @returns {Promise<string>} The new room's code. */
async function roomAt(source, { seq }, name) {
  const { token } = await signIn(name);
  return (await api("replays/play-on", { token, body: { record: await source.record(), seq } })).room;
}
