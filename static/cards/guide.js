/** Playing cards for a guide's pictures. */
import { group } from "../ui/pictures.js";
import { cardBack, cardFace } from "./card.js";

export const stylesheet = new URL("./guide.css", import.meta.url).href;

/** @param {string} caption @param {string} cards Such as "KS 7H"; "?" is face down. */
export const shown = (caption, cards) => group(caption, cards.split(" ").map((card) => (card === "?" ? cardBack() : cardFace(card))));
