/** What covers the table when play stops: the pause, and the result. */
import { el } from "../lib/dom.js";
import { HOME, roomUrl, siteUrl } from "../lib/urls.js";
import { listed } from "../lib/words.js";
import { avatar } from "../ui/avatar.js";
import { button } from "../ui/button.js";
import { icon } from "../ui/icons.js";
import { goAndSit } from "./arrival.js";
import { isCompany, isMember, nameAt, ownSeat } from "./scene.js";

/** @import { Outcome, RoomState } from "../lib/types.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Record<string, string>} */
const REASONS = { resign: "The game ended by resignation.", abort: "The host ended the game, so nobody wins." };

/** @param {Scene} scene */
export function pausePanel(scene) {
  const resume = () => scene.connection.send({ type: "resume" });
  return el(
    "section",
    { class: "paused panel stack", "aria-label": "Paused" },
    el("span", { class: "emblem" }, icon("pause")),
    el("h2", "Paused"),
    el("p", { class: "soft" }, "The table will keep. Any player can resume."),
    isMember(scene) && button("Resume", resume, { kind: "primary", glyph: "play" }),
  );
}

/** @param {Scene} scene @param {Outcome} outcome @param {() => void} dismiss */
export function resultPanel(scene, outcome, dismiss) {
  const { state } = scene;
  const record = { href: siteUrl(`api/rooms/${state.room}/record`), download: `cardhall-${state.room}.json` };
  return el(
    "section",
    { class: "result panel stack", "aria-label": "Result" },
    el("span", { class: "emblem" }, icon(outcome.winners.length ? "crown" : "flag")),
    el("h2", verdict(state, outcome)),
    REASONS[outcome.reason] && el("p", { class: "soft" }, REASONS[outcome.reason]),
    state.view !== null && ranking(state, outcome),
    el("div", { class: "row even" }, rematchButton(scene), state.view !== null && button("See the table", dismiss)),
    el(
      "div",
      { class: "row even links" },
      el("a", { href: HOME.href, dataset: { key: "home" } }, "Home"),
      el("a", { ...record, dataset: { key: "record" } }, "Download the record"),
    ),
  );
}

/** @param {RoomState} state @param {Outcome} outcome */
export function verdict(state, { winners }) {
  if (!winners.length) return "Game over";
  const names = winners.map((seat) => (seat === state.seat ? "You" : nameAt(state, seat)));
  if (winners.length > 1) return `${listed(names)} share the win`;
  return winners[0] === state.seat ? "You win!" : `${names[0]} wins`;
}

/** @param {Scene} scene */
export function rematchButton(scene) {
  const next = scene.state.next_room;
  const look = { kind: "primary", key: "Rematch" };
  if (!next) return isCompany(scene) && button("Rematch", () => scene.connection.send({ type: "rematch" }), look);
  if (ownSeat(scene) !== null) return button("Go to the rematch", () => goAndSit(next), look);
  return el("a", { class: "button primary", href: roomUrl(next) }, "Watch the rematch");
}

/** @param {RoomState} state @param {Outcome} outcome */
function ranking(state, { ranks, scores, winners }) {
  const rows = state.seats
    .flatMap((sitter, seat) => (sitter ? { sitter, seat } : []))
    .sort((a, b) => ranks[a.seat] - ranks[b.seat] || scores[b.seat] - scores[a.seat])
    .map(({ sitter, seat }) =>
      el(
        "li",
        { class: winners.includes(seat) && "winner" },
        el("span", { class: "rank" }, el("span", { class: "visually-hidden" }, "Place "), ranks[seat]),
        avatar(sitter, seat),
        el("span", { class: "name" }, el("strong", sitter.name), el("small", seat === state.seat ? "you" : sitter.absence)),
        el("span", { class: "score" }, el("span", { class: "visually-hidden" }, "Score "), scores[seat]),
      ),
    );
  return el("ol", { class: "seats" }, rows);
}
