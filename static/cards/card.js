/** Playing cards for any table. Import cards.css with it, and size them with `--card-width`. */

import { el } from "../lib/dom.js";
import { drawFace } from "./art.js";

export const RANKS = "23456789TJQKA";
/** Black and red alternate, so that a sorted hand is easy to read. */
export const SUITS = "CDSH";

const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");
const SUIT_NAMES = ["clubs", "diamonds", "spades", "hearts"];

/** Whether this is a card as the server writes one, such as "KS". @param {unknown} text @returns {text is string} */
export const isCard = (text) => typeof text === "string" && /^[2-9TJQKA][CDHS]$/.test(text);

/** @param {string} suit */
export const suitName = (suit) => SUIT_NAMES[SUITS.indexOf(suit)];

/** @param {string} card */
export const rankName = (card) => RANK_NAMES[RANKS.indexOf(card[0])];

/** "KS" is "king of spades". @param {string} card */
export const cardName = (card) => `${rankName(card)} of ${suitName(card[1])}`;

/** @param {string} one @param {string} other */
const rankGap = (one, other) => RANKS.indexOf(one[0]) - RANKS.indexOf(other[0]);
/** @param {string} one @param {string} other */
const suitGap = (one, other) => SUITS.indexOf(one[1]) - SUITS.indexOf(other[1]);

/** Sorts low to high. @param {string} one @param {string} other */
export const byRank = (one, other) => rankGap(one, other) || suitGap(one, other);

/** Sorts into suits, each low to high. @param {string} one @param {string} other */
export const bySuit = (one, other) => suitGap(one, other) || rankGap(one, other);

/** @param {string} card */
export function cardFace(card) {
  const props = { class: "playing-card", role: "img", "aria-label": cardName(card), "data-card": card };
  return el("span", props, drawFace(card[0], card[1]));
}

export function cardBack() {
  return el("span", { class: "playing-card face-down", role: "img", "aria-label": "face-down card" });
}
