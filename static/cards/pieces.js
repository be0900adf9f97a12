/** The furniture of a card table: hands, piles and the players' panels. */

import { el } from "../lib/dom.js";
import { cardBack, cardFace } from "./card.js";

/** @import {Child, Props} from "../lib/dom.js" */
/** @import {RoomState} from "../lib/types.js" */

/** @param {RoomState} state @param {number | null} seat */
export const nameOf = (state, seat) => state.seats[seat ?? -1]?.name ?? `Seat ${(seat ?? 0) + 1}`;

/** Whether the viewer may move now. @param {RoomState} state */
export const isActing = (state) => state.status === "in_progress" && state.legal.length > 0;

/** Tells a deck's repeats apart: the second "KS" is "KS.1". @param {string[]} cards */
export function numbered(cards) {
  /** @type {Map<string, number>} */
  const met = new Map();
  return cards.map((card) => {
    const copy = met.get(card) ?? 0;
    met.set(card, copy + 1);
    return `${card}.${copy}`;
  });
}

/** The card that `numbered` gave this id. @param {string} id */
export const cardOf = (id) => id.slice(0, 2);

/** A button that reaches the table's `press`. @param {string} action @param {string} value @param {Props} props @param {Child[]} children */
export function control(action, value, props, ...children) {
  const data = { "data-action": action, "data-value": value, "data-key": `${action} ${value}` };
  return el("button", { type: "button", ...data, ...props }, ...children);
}

/**
 * A card in the viewer's hand. A `mark` is a sign on the card, and the words for it.
 * @param {string} id
 * @param {{spot: string, chosen: boolean, playable: boolean, mark?: [sign: string, meaning: string] | false}} how
 */
export function heldCard(id, { spot, chosen, playable, mark }) {
  const props = {
    class: "card-held",
    "aria-pressed": chosen,
    "aria-disabled": !playable,
    "data-place": id,
    "data-spot": spot,
  };
  const sign = mark && el("span", { class: "card-mark", role: "img", "aria-label": mark[1] }, mark[0]);
  return control("choose", id, props, cardFace(cardOf(id)), sign);
}

/** Room for one card, outlined while it is empty. @param {string} spot @param {Child[]} children */
export function slot(spot, ...children) {
  return el("span", { class: "card-slot" }, el("span", { "data-spot": spot }, ...children));
}

/** A face-down pile that shows its size. @param {string} spot @param {number} count */
export function pile(spot, count) {
  const backs = count > 0 && el("span", { class: count > 1 && "card-stack", "aria-hidden": true }, cardBack());
  return slot(spot, backs, el("b", { class: "card-count" }, count));
}

/** @param {Child} caption @param {Child[]} children */
export function captioned(caption, ...children) {
  return el("div", { class: "card-place" }, ...children, el("span", { class: "card-caption" }, caption));
}

/** @param {RoomState} state @param {number} seat @param {{class?: unknown, turn?: string}} look @param {Child[]} children */
export function seatPanel(state, seat, { class: classes, turn = "To play" }, ...children) {
  const acting = state.to_act.includes(seat);
  const name = nameOf(state, seat);
  return el(
    "div",
    { class: ["card-seat", acting && "acting", classes].flat(), role: "group", "aria-label": name, "data-seat": seat, "data-key": seat },
    el(
      "div",
      { class: "card-nameplate" },
      el("bdi", { title: name }, name),
      seat === state.seat && el("small", "you"),
      el("span", { class: "seat-status", "data-foreign": true }),
      el("span", { class: "card-turn", hidden: !acting }, turn),
    ),
    ...children,
  );
}
