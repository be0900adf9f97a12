/** A strip that tells someone where they stand when they are not simply playing. */
import { el } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { counted } from "../lib/words.js";
import { chosenName, mustSignIn } from "../net/identity.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { nameForm, signInLink } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { goAndSit } from "./arrival.js";
import { rematchButton } from "./rematch.js";
import { hasForfeited, isBarred, isUnderWay, ownSeat } from "./scene.js";
import { takeBackRequest } from "./take-back.js";

/** @import { Scene } from "./scene.js" */

const RESTORED = "This game came back from a backup. Its cards may have been seen, so it is not rated.";

/** @param {Scene} scene @param {(() => void) | null} showResult Given while the result is put aside. */
export function standing(scene, showResult) {
  if (showResult) return [el("div", { class: "row even" }, button("Result", showResult, { key: "See the table" }), rematchButton(scene))];
  const restored = scene.state.restored && scene.state.status !== "completed" && el("p", icon("undo"), RESTORED);
  const removed = isBarred(scene) && el("p", icon("eye"), "The host removed you from this table. You can still watch.");
  if (!isUnderWay(scene.state)) return [removed, restored].filter(Boolean);
  const downtime = downtimeLine(scene);
  return [...(removed ? [removed] : place(scene)), ...takeBackRequest(scene), downtime && el("p", icon("clock"), downtime), restored].filter(Boolean);
}

/** Says that the server was down, where time matters; otherwise "". @param {Scene} scene */
export function downtimeLine({ state, game, connection }) {
  if (!connection.creditedMs || state.status !== "in_progress" || !(state.clock || game.realtime)) return "";
  const seconds = Math.ceil(connection.creditedMs / 1000);
  const span = seconds < 120 ? counted(seconds, "second") : counted(Math.round(seconds / 60), "minute");
  return `The server was down. The clocks were given back ${span}.`;
}

/** @param {Scene} scene */
function place(scene) {
  const { state, connection } = scene;
  const own = ownSeat(scene);
  const absence = own !== null && state.seats[own]?.absence;
  if (own !== null && absence === "timeout") {
    const back = button("I’m back", () => connection.join(own), { kind: "primary" });
    return [el("p", icon("bot"), "You ran out of time three times, so a bot is playing for you"), back];
  }
  if (state.seat !== null) return [];
  if (own !== null && absence === "resigned") return [el("p", icon("flag"), `You ${hasForfeited(scene, own) ? "ran out of time" : "resigned"}, and are watching`)];
  if (own !== null) {
    const takeBack = button("Take my seat back", () => connection.join(own), { kind: "primary" });
    return [el("p", icon("bot"), absence === "away" ? "A bot has covered for you while you were away" : "A bot is playing for you"), takeBack];
  }
  if (mustSignIn()) return [el("p", icon("eye"), "You are watching"), signInLink("")];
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
