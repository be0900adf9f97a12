/** The basket: cards to buy together, in order, each discounting the next. */

import { el } from "../../lib/dom.js";
import { gemIcon } from "../gems/art.js";
import { aside, piece } from "../gems/board.js";
import { plus, quoteInOrder, total } from "../gems/counting.js";
import { gemCounts } from "../gems/pieces.js";
import { cardWords, gemWords, lackWords } from "../gems/words.js";

/** @import {Gems, Player, Scene} from "../gems/types.js" */

/** The whole basket's price, and what the buyer lacks for it. @param {Scene} scene @param {string[]} ids @param {Player} me */
export function priceBasket(scene, ids, me) {
  const quotes = quoteInOrder(ids.map(scene.card), me);
  /** @param {"price" | "lack"} field */
  const sum = (field) => quotes.reduce((gems, quoted) => plus(gems, quoted[field]), /** @type {Gems} */ ({}));
  return { price: sum("price"), lack: sum("lack"), short: total(sum("lack")) };
}

/** The same cards, with one moved a place earlier. @param {string[]} ids @param {string} id */
export function movedEarlier(ids, id) {
  const at = ids.indexOf(id);
  return at > 0 ? ids.toSpliced(at - 1, 2, id, ids[at - 1]) : ids;
}

/** @param {Scene} scene @param {string[]} ids @param {Player} me */
export function drawBasket(scene, ids, me) {
  const items = quoteInOrder(ids.map(scene.card), me).map((quoted, at) => {
    const { card, price, short } = quoted;
    const words = cardWords(scene, card.id);
    const label = `${words} for ${gemWords(price)}.${short ? ` ${lackWords(quoted)}` : ""}`;
    const earlier = { class: "gem-earlier", "aria-label": `Buy earlier: ${words}`, title: "Buy earlier" };
    return el(
      "li",
      { dataset: { key: card.id, color: card.color } },
      el(
        "span",
        { class: "gem-basket-card", role: "img", "aria-label": label },
        el("span", { class: "gem-basket-head" }, el("b", `${at + 1}.`), gemIcon(card.color)),
        total(price) ? gemCounts(price) : "Free",
        short > 0 && el("i", `${short} short`),
      ),
      at > 0 && piece("earlier", card.id, earlier, el("span", "↑")),
    );
  });
  const empty = el("p", "Pick several cards to buy them all or none. Each one discounts the next.");
  return aside("basket", "Basket", ids.length ? el("ol", items) : empty);
}
