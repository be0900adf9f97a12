/** A strip that tells someone where they stand when they are not simply playing. */
import { el } from "../lib/dom.js";
import { chosenName } from "../net/identity.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { nameForm } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { goAndSit } from "./arrival.js";
import { rematchButton } from "./overlays.js";
import { isUnderWay, nameAt, ownSeat } from "./scene.js";

/** @import { Scene } from "./scene.js" */

/** @param {Scene} scene @param {(() => void) | null} showResult Given while the result is put aside. */
export function standing(scene, showResult) {
  const { state, me, connection } = scene;
  if (showResult) return [el("div", { class: "row even" }, button("Result", showResult, { key: "See the table" }), rematchButton(scene))];
  if (!isUnderWay(state) || state.seat !== null) return [];
  if (ownSeat(scene) !== null) return [el("p", icon("flag"), "You resigned, and are watching")];
  const minded = state.seats.findIndex((seat) => me && seat?.stands_for === me.player && seat.absence === "left");
  if (minded >= 0) {
    const takeBack = button("Take my seat back", () => connection.join(minded), { kind: "primary" });
    return [el("p", icon("bot"), "A bot is playing for you"), takeBack];
  }
  const offers = state.seats.flatMap((seat, index) =>
    seat?.offered ? button(`Take over from ${nameAt(state, index)}`, () => takeOver(scene, index), { kind: "primary" }) : [],
  );
  return [el("p", icon("eye"), "You are watching"), ...offers];
}

/** @param {Scene} scene @param {number} seat */
function takeOver({ state, me, connection }, seat) {
  if (me && chosenName()) return connection.join(seat);
  return openDialog("Join the game", nameForm("Take the seat", () => goAndSit(state.room, { seat })));
}
