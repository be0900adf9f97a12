/** Draws whatever a layout calls a card, and makes a button of anything that a move picks. */
import { cardBack, cardFace, cardName, isCard } from "../cards/card.js";
import { control } from "../cards/pieces.js";
import { el } from "../lib/dom.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Shown } from "./types.js" */

/** A card's height, in widths. */
export const TALL = 1.4;
/** How much of a card must show for its corner to be read, in widths: above the next row, and beside the next card. */
export const [PEEK, CORNER] = [0.7, 0.38];

/** How many rows keep every corner in view. @param {number} count @param {number} width Of a card. @param {number} room */
export const rowsFor = (count, width, room) => Math.ceil(count / Math.max(2, 1 + Math.floor((room - width) / (CORNER * width))));

/** Empty for a card that is face down. @param {Shown | undefined} card */
export const idOf = (card) => (typeof card === "string" ? card : (card?.id ?? ""));

/** @param {Shown} card */
export function nameOf(card) {
  if (!card) return "face-down card";
  if (typeof card === "string") return isCard(card) ? cardName(card) : card;
  return [card.color, card.text].filter(Boolean).join(" ");
}

/** @param {Shown} card @returns {HTMLElement} */
export function drawCard(card) {
  if (!card) return cardBack();
  if (isCard(card)) return cardFace(card);
  const { id, text, color = "white" } = typeof card === "string" ? { id: card, text: card } : card;
  const look = { class: ["playing-card felt-face", color, text.length > 2 && "wordy"], "data-card": id };
  return el("span", { ...look, role: "img", "aria-label": nameOf(card) }, el("b", text), el("i", text));
}

/** @param {Shown[] | undefined} marked @param {Shown} card */
export const isMarked = (marked, card) => Boolean(card && marked?.some((each) => idOf(each) === idOf(card)));

/** The name by which a move picks a card on the felt, unless it means one in the hand. @param {Scene} scene @param {Shown | undefined} card */
export const pickOf = ({ layout }, card) => (layout.hand?.cards.some((held) => idOf(held) === idOf(card)) ? "" : idOf(card));

/** @param {number} length */
export const px = (length) => `${Math.round(length * 10) / 10}px`;

/** @param {import("./types.js").Box} box */
export const placed = ({ left, top, width, height }) => ({ left: px(left), top: px(top), width: px(width), height: px(height) });

/**
 * A thing on the table, which is a button while a move picks it by one of its `names`.
 * @param {Scene} scene
 * @param {{key: string, names: string[], label?: string, always?: boolean}} thing
 * @param {Props} props
 * @param {Child[]} children
 */
export function target({ choice, hint, state: { better } }, { key, names, label, always }, props, ...children) {
  const starred = (hint.picks(names) || better?.picks.some((pick) => names.includes(pick))) && star();
  if (!always && !choice.involves(names)) return el("span", { "data-key": key, ...props }, ...children, starred);
  choice.register(key, names);
  const [chosen, open] = [choice.has(key), choice.allows(key)];
  const state = {
    class: [props.class, "felt-target", open && "open"].flat(),
    "aria-label": label,
    "aria-pressed": chosen,
    "data-picks": JSON.stringify(names.filter(Boolean)),
    "data-place": key,
  };
  return control("pick", key, { ...props, ...state }, ...children, starred);
}

export const star = () => el("span", { class: "felt-star", role: "img", "aria-label": "hinted" }, "★");

/**
 * Cards that overlap. Each one's button is just the strip that shows, so a press never reaches the card beneath.
 * @param {Scene} scene
 * @param {{holder: string, cards: Shown[], marked?: Shown[], alias?: string, down?: boolean, first?: number}} pile
 *   `alias` picks any of its cards, and `first` is the place of the first.
 * @param {number} width Of a card.
 * @param {(card: Shown) => number} stepAfter
 */
export function spread(scene, { holder, cards, marked, alias = "", down, first = 0 }, width, stepAfter) {
  return cards.map((card, place) => {
    const [key, last, mark] = [`${holder}#${first + place}`, place === cards.length - 1, isMarked(marked, card)];
    const style = down ? { height: px(last ? width * TALL : stepAfter(card)) } : { width: px(last ? width : stepAfter(card)) };
    const props = { class: ["felt-card", mark && "marked"], style };
    return target(scene, { key, names: [pickOf(scene, card), key, alias] }, props, drawCard(card), mark && unseen("marked"));
  });
}

/** @param {string} text */
export const unseen = (text) => el("span", { class: "visually-hidden" }, text);
