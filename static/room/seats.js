/** Who sits where, and what the host can do about it. */
import { el } from "../lib/dom.js";
import { teamsOf } from "../lib/seats.js";
import { listed } from "../lib/words.js";
import { avatar } from "../ui/avatar.js";
import { botLevel, levelPicker } from "../ui/bot-level.js";
import { button } from "../ui/button.js";
import { confirmThen } from "../ui/dialog.js";
import { iconButton } from "../ui/icons.js";
import { toast } from "../ui/messages.js";
import { commandButton } from "./command-button.js";
import { isHost, may, seatStatus } from "./scene.js";

/** @import { Seat } from "../lib/types.js" */
/** @import { Scene } from "./scene.js" */

const BARRED = "They can watch, but cannot sit down again here or in a rematch.";

/** @param {Scene} scene */
export function seatList(scene) {
  const rows = scene.state.seats.map((seat, index) => (seat ? takenSeat(scene, seat, index) : emptySeat(scene, index)));
  return el("ol", { class: "seats", "aria-label": "Seats" }, rows);
}

/** Offered to seated players once the server would accept it. @param {Scene} scene */
export function claimHostButton(scene) {
  return scene.state.status !== "completed" && scene.connection.presence?.host_gone && commandButton(scene, "claim_host");
}

/** @param {Scene} scene @param {Seat} seat @param {number} index */
function takenSeat(scene, seat, index) {
  const { state, story, me } = scene;
  const replaced = !seat.absence && story.replaced.get(index);
  const notes = [
    index === state.seat && "you",
    seat.player === state.host && "host",
    seat.bot && !seat.absence && "bot",
    partnership(scene, index),
    seatStatus(scene, index),
    seat.silenced && "silenced",
    replaced && `took over from ${replaced}`,
  ];
  return el(
    "li",
    avatar(seat, index),
    el("span", { class: "name" }, el("strong", seat.name), el("small", notes.filter(Boolean).join(" · "))),
    goOnButton(scene, seat, index) ?? changeButton(scene, index),
    personAt(seat) !== me?.player && removeButton(scene, seat, index),
  );
}

/** Whether there are sides, and they will be as the seats now lie. A rated draw parts friends. @param {Scene} scene */
export function choosesPartners({ state, game }) {
  const sides = new Set(teamsOf(state, game)).size;
  const parted = state.draw_seats && (state.rated || state.host === null);
  return state.status === "not_started" && sides > 1 && sides < state.seats.length && !parted;
}

/** With whom this seat would play. @param {Scene} scene @param {number} index */
function partnership(scene, index) {
  const { state, game } = scene;
  const teams = teamsOf(state, game);
  const partners = teams.flatMap((team, other) => (team === teams[index] && other !== index ? other : []));
  if (!choosesPartners(scene) || !partners.length) return null;
  if (partners.some((other) => other === state.seat)) return "your partner";
  return `with ${listed(partners.map((other) => (state.seats[other] ?? state.kept[other])?.name ?? `seat ${other + 1}`))}`;
}

/** Anyone may move to a free seat or a bot's, and the host to any. @param {Scene} scene @param {number} index */
function changeButton(scene, index) {
  const { state, connection } = scene;
  const sitter = state.seats[index];
  const isAPersons = sitter ? !sitter.level : state.kept[index];
  if (!choosesPartners(scene) || !may(scene, "change_seat") || index === state.seat || (isAPersons && !isHost(scene))) return null;
  const [label, name] = sitter ? ["Swap", `Swap with ${sitter.name}`] : ["Sit here", `Sit here, in seat ${index + 1}`];
  return button(label, () => connection.send({ type: "change_seat", seat: index }), { name, key: `change-${index}` });
}

/** The ways to go on that throw nobody out. @param {Scene} scene @param {Seat} seat @param {number} index */
function goOnButton(scene, seat, index) {
  const { state, connection } = scene;
  if (may(scene, "cover") && seatStatus(scene, index) === "away") {
    const [label, name] = state.status === "not_started" ? ["Free the seat", `Free the seat of ${seat.name}`] : ["Cover", `Cover for ${seat.name}`];
    return button(label, () => connection.send({ type: "cover", seat: index }), { name });
  }
  if (!may(scene, "offer_seat") || !seat.level || seat.offered || seat.absence === "resigned" || index === state.seat) return null;
  return button("Offer seat", () => connection.send({ type: "offer_seat", seat: index }), { key: `offer-${index}` });
}

/** @param {Scene} scene @param {Seat} seat @param {number} index */
function removeButton(scene, seat, index) {
  const { state, connection } = scene;
  const [dealt, ownBot] = [state.status !== "not_started", seat.level && !seat.absence];
  if (!may(scene, "kick") || (dealt && ownBot) || seat.absence === "kicked" || seat.silenced) return null;
  const name = seat.absence && seat.absence !== "timeout" ? seat.name.replace(/^Bot for /, "") : seat.name;
  const kick = () => {
    // The seat may have changed hands while the question was up.
    const now = connection.state?.seats[index];
    if (now && personAt(now) === personAt(seat)) return connection.send({ type: "kick", seat: index });
    return toast(`${name} is no longer in that seat, so nobody was removed.`, "refusal");
  };
  const [yes, text] =
    seat.absence === "resigned"
      ? ["Silence", "They can watch, but can no longer chat or join a rematch."]
      : ["Remove", dealt ? `A bot takes over their hand. ${BARRED}` : BARRED];
  const onclick = ownBot ? kick : () => confirmThen({ title: `${yes} ${name}?`, text, yes }, kick);
  return iconButton(yes === "Silence" ? "muted" : "close", `${yes} ${name}`, { onclick, title: `${yes} ${name}`, dataset: { key: `kick-${personAt(seat)}` } });
}

/** @param {Seat} seat */
const personAt = (seat) => seat.stands_for ?? seat.player;

/** @param {Scene} scene @param {number} index */
function emptySeat(scene, index) {
  const { state, game, connection } = scene;
  const [kept, partners] = [state.kept[index], partnership(scene, index)];
  // A bot takes the first free seat, so that is where the button goes.
  const firstFree = state.seats.findIndex((seat, other) => !seat && !state.kept[other]);
  const addBot = () => connection.send({ type: "add_bot", level: botLevel(game, state.bot_levels) });
  const release = () => connection.send({ type: "cover", seat: index });
  return el(
    "li",
    { class: ["vacant", partners && "partnered"] },
    el("span", { class: "avatar", "aria-hidden": true }, index + 1),
    el("span", { class: "name" }, el("span", kept ? `Kept for ${kept.name}` : "Free seat"), partners && el("small", partners)),
    may(scene, "cover") && kept ? button("Free the seat", release, { name: `Free the seat of ${kept.name}` }) : changeButton(scene, index),
    may(scene, "add_bot") && index === firstFree && !state.quick && el("div", { class: "with-level" }, button("Add a bot", addBot, { glyph: "plus" }), levelPicker(game, state.bot_levels)),
  );
}
