/** The middle of the table: nobles, market and bank. */

import { control } from "../../cards/pieces.js";
import { el } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { minus, plus, total } from "./counting.js";
import { leadsTo } from "./draft.js";
import { cardBack, cardFace, cardLabel, chip, nobleFace } from "./pieces.js";
import { allows } from "./scene.js";
import { colorName, gemWords } from "./words.js";

/** @import {Child, Props} from "../../lib/dom.js" */
/** @import {Draft, Scene} from "./types.js" */

/** @param {string} name @param {string} label @param {Child[]} children */
export function region(name, label, ...children) {
  return el("div", { class: `gem-${name}`, role: "group", "aria-label": label, "data-key": name }, ...children);
}

/** The viewer's own tray, beside the market. @param {string} name @param {string} caption @param {Child} content */
export function aside(name, caption, content) {
  const tray = region(name, caption, el("span", { class: "gem-caption", "aria-hidden": true }, caption), content);
  tray.classList.add("gem-aside");
  return tray;
}

/** @param {Scene} scene @param {Draft} draft */
export function drawNobles(scene, draft) {
  const tiles = scene.view.nobles.map((id) => {
    const noble = scene.noble(id);
    const missing = scene.me && minus(noble.cost, scene.me.discounts);
    const progress = missing ? ` You still need ${gemWords(missing)}.` : "";
    const label = `${noble.name}, ${counted(noble.points, "point")}. Asks for ${gemWords(noble.cost)} cards.${progress}`;
    const props = { class: "gem-noble", title: label, "aria-label": label, "data-spot": `noble:${id}` };
    const face = nobleFace(noble, scene.me);
    if (!allows(scene, "noble", "noble", id) && draft.noble !== id) return el("div", { ...props, role: "img" }, face);
    const choice = { class: "gem-noble offered", "aria-pressed": draft.noble === id, "data-lead": !draft.noble };
    return piece("noble", id, { ...props, ...choice }, face);
  });
  return region("nobles", "Nobles", tiles);
}

/** @param {Scene} scene @param {Draft} draft @param {{reserving: boolean}} rules */
export function drawMarket(scene, draft, { reserving }) {
  const rows = scene.view.market.map((row, index) => {
    const tier = index + 1;
    const slots = [0, 1, 2, 3].map((slot) => cardSlot(scene, draft, row[slot] ?? null, `${tier}:${slot}`));
    return region("tier", `Tier ${tier}`, deck(scene, draft, tier, reserving), slots);
  });
  return region("market", "Market", rows.reverse());
}

/** A place for a card. @param {Scene} scene @param {Draft} draft @param {string | null} id @param {string} place */
export function cardSlot(scene, draft, id, place) {
  if (id === null) return el("div", { class: "gem-slot" });
  const card = scene.card(id);
  const affordable = allows(scene, "buy", "card", id);
  const order = draft.cards.indexOf(id) + 1;
  const props = {
    class: ["gem-card", affordable && "affordable"],
    "aria-label": `${cardLabel(scene, card)}${affordable ? " You can buy it." : ""}`,
    "aria-pressed": order > 0,
    "aria-disabled": !scene.acting,
    dataset: { spot: `card:${id}`, place },
  };
  const badge = order && draft.cards.length > 1 ? order : order && scene.state.better ? "★" : affordable && "✓";
  const mark = badge && el("span", { class: "gem-badge" }, badge);
  return el("div", { class: "gem-slot" }, piece("card", id, props, cardFace(scene, card, scene.me), mark));
}

/** @param {Scene} scene @param {Draft} draft @param {string[]} kinds */
export function drawBank(scene, draft, kinds) {
  const stacks = kinds.map((color, index) => {
    const picked = draft.taking[color] ?? 0;
    const left = (scene.view.bank[color] ?? 0) - picked;
    const open = picked > 0 || leadsTo(scene, "take", plus(draft.taking, { [color]: 1 }));
    const props = {
      class: ["gem-pile", !left && "empty", !open && total(draft.taking) > 0 && "ruled-out"],
      "aria-label": `${colorName(color)} gems, ${left} left${picked ? `, ${picked} picked` : ""}`,
      "aria-pressed": picked > 0,
      "aria-disabled": !open,
      "aria-keyshortcuts": index + 1,
      title: `${colorName(color)} (key ${index + 1})`,
      dataset: { place: `pile:${color}`, repeats: "" },
    };
    const mark = picked > 0 && el("span", { class: "gem-badge" }, `+${picked}`);
    return piece("pile", color, props, chip(color, `bank:${color}`), el("b", left), mark);
  });
  return region("bank", "Bank", stacks);
}

/**
 * A button that the table answers by its `action` and `value`.
 * @param {string} action @param {string | number} value @param {Props} props @param {Child[]} children
 */
export function piece(action, value, { "aria-label": label, ...props }, ...children) {
  const button = control(action, String(value), props, ...children);
  if (label) {
    // The figures on a piece are part of its picture, so words take their place as its content.
    for (const picture of button.children) picture.setAttribute("aria-hidden", "true");
    button.append(el("span", { class: "visually-hidden" }, label));
  }
  return button;
}

/** @param {Scene} scene @param {Draft} draft @param {number} tier @param {boolean} reserving */
function deck(scene, draft, tier, reserving) {
  const count = scene.view.decks[tier - 1];
  const label = `Tier ${tier} deck, ${counted(count, "card")}`;
  const props = { class: ["gem-deck", !count && "empty"], "aria-label": label, "data-spot": `deck:${tier}` };
  if (!reserving) return el("div", { ...props, role: "img" }, cardBack(tier, count));
  const choice = {
    "aria-pressed": draft.deck === tier,
    "aria-disabled": !allows(scene, "reserve", "tier", tier),
    "data-place": `deck:${tier}`,
  };
  return piece("deck", tier, { ...props, ...choice }, cardBack(tier, count));
}
