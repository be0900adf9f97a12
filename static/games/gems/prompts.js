/** What the action bar says and offers at each point of a turn. */

import { cancelButton } from "../../cards/bar.js";
import { el } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { gemIcon } from "./art.js";
import { barButton, givingTray, standstill, takingTray } from "./bar.js";
import { piece } from "./board.js";
import { GEM_LIMIT, minus, piles, plus, quote, total, WILD } from "./counting.js";
import { completes } from "./draft.js";
import { allows } from "./scene.js";
import { adviceWords, cardWords, colorName, describe, gemWords, lackWords } from "./words.js";

/** @import {GameEvent} from "../../lib/types.js" */
/** @import {Prompt} from "./bar.js" */
/** @import {Draft, Player, Scene} from "./types.js" */

/** @param {Scene} scene @param {Draft} draft @param {Map<number, GameEvent>} lastMoves @returns {Prompt} */
export function prompt(scene, draft, lastMoves) {
  const step = nextStep(scene, draft, lastMoves);
  if (draft.hinted) return { ...step, title: `Hint: ${adviceWords(scene, draft.hinted)}` };
  const untouched = !draft.cards.length && draft.deck === null && !draft.noble && !total(draft.taking) && !total(draft.giving ?? {});
  return { ...step, offersHint: scene.acting && untouched && !scene.state.rated && !scene.state.refereed && scene.state.legal.length > 1 };
}

/** @param {Scene} scene @param {Draft} draft @param {Map<number, GameEvent>} lastMoves @returns {Prompt} */
function nextStep(scene, draft, lastMoves) {
  const { me, view } = scene;
  const [latest] = [...lastMoves.values()].sort((one, other) => other.seq - one.seq);
  // Once a player has had a turn or two, what just happened is worth more than instructions.
  const news = latest && latest.seat !== scene.state.seat && (view.round ?? 0) > 2 ? describe(scene, latest) : null;
  if (!me || !scene.acting) return standstill(scene) ?? waiting(scene, news);
  if (view.phase === "give_back") return givingBack(scene, draft, me);
  if (view.phase === "noble") return choosingNoble(scene, draft);
  if (draft.cards.length) return holdingCard(scene, draft, me);
  if (draft.deck !== null) return reservingBlind(scene, draft.deck);
  if (total(draft.taking)) return taking(scene, draft, me);
  if (scene.legal("pass").length) {
    const buttons = barButton("pass", "Pass", { key: "P" });
    return { title: "Your turn", hint: "There is nothing you can take, buy or reserve.", buttons };
  }
  const hint = scene.legal("buy").length ? "Pick gems or a card. You can buy those marked ✓." : "Pick gems, a card or a deck.";
  return { title: view.last_round ? "Your last turn" : "Your turn", hint: news ?? hint };
}

/** What the chosen card would be paid with, counting the wilds put in by choice. @param {Scene} scene @param {Draft} draft @param {Player} me */
export function paymentFor(scene, { cards, swaps }, me) {
  return plus(minus(quote(scene.card(cards[0]), me).payment, swaps), { [WILD]: total(swaps) });
}

/** @param {Scene} scene @param {string | null} news @returns {Prompt} */
function waiting({ state, view, me, name }, news) {
  const doing = { turn: "to play", give_back: "is giving gems back", noble: "is choosing a noble" }[view.phase];
  const hint = me ? "Cards show your price, in red where you lack gems." : "You are watching.";
  return { title: `${name(state.to_act[0])} ${doing}`, hint: news ?? hint };
}

/** @param {Scene} scene @param {Draft} draft @param {Player} me @returns {Prompt} */
function taking(scene, { taking: gems }, me) {
  const ready = completes(scene, "take", gems);
  const held = total(me.gems) + total(gems);
  const excess = held > GEM_LIMIT ? `, and must give back ${held - GEM_LIMIT}` : "";
  return {
    title: `Take ${gemWords(gems)}`,
    hint: ready ? `You will hold ${held} of ${GEM_LIMIT}${excess}.` : "Three colours, or two from a pile of four or more.",
    tray: takingTray(gems),
    buttons: [barButton("take", "Take", { key: "T", ready }), cancelButton()],
  };
}

/** @param {Scene} scene @param {Draft} draft @param {Player} me @returns {Prompt} */
function holdingCard(scene, draft, me) {
  const [id] = draft.cards;
  const [buyable, reservable] = ["buy", "reserve"].map((type) => allows(scene, type, "card", id));
  const buying = buyable && draft.hinted?.type !== "reserve";
  const buttons = [
    buyable && barButton("buy", "Buy", { key: "B", primary: buying }),
    reservable && barButton("reserve", "Reserve", { key: "R", primary: !buying }),
    cancelButton(),
  ];
  if (buyable && !buying) return { title: `Reserve ${cardWords(scene, id)}`, hint: wildWords(scene), buttons };
  if (!buyable) {
    const lack = lackWords(quote(scene.card(id), me));
    const full = scene.state.private?.reserved.includes(id) ? "" : "Your reserve is full.";
    const title = reservable ? `Reserve ${cardWords(scene, id)}` : "You cannot buy that card yet";
    return { title, hint: `${lack} ${reservable ? wildWords(scene) : full}`, buttons };
  }
  const payment = paymentFor(scene, draft, me);
  const spareWild = me.gems[WILD] > (payment[WILD] ?? 0);
  const tray = piles(payment).map(([color, count]) => {
    const face = [gemIcon(color), el("b", count)];
    if (color === WILD ? !total(draft.swaps) : !spareWild) return el("span", { class: "gem-token", "aria-hidden": true }, face);
    const label = color === WILD ? "Pay as few wilds as possible" : `Pay a wild in place of ${colorName(color)}`;
    return piece("swap", color, { class: "gem-token", "aria-label": label, title: label, "data-repeats": true }, face);
  });
  const swapping = spareWild && total(payment) > (payment[WILD] ?? 0) ? " Press a gem to pay a wild instead." : "";
  const hint = total(payment) ? `You pay ${gemWords(payment)}.${swapping}` : "It is free for you.";
  return { title: `Buy ${cardWords(scene, id)}`, hint, tray, buttons };
}

/** @param {Scene} scene @param {number} tier @returns {Prompt} */
function reservingBlind(scene, tier) {
  return {
    title: `Reserve the top tier ${tier} card`,
    hint: `Only you will see it. ${wildWords(scene)}`,
    buttons: [barButton("reserve", "Reserve", { key: "R" }), cancelButton()],
  };
}

/** @param {Scene} scene @param {Draft} draft @param {Player} me @returns {Prompt} */
function givingBack(scene, draft, me) {
  const giving = draft.giving ?? {};
  const ready = completes(scene, "give_back", giving);
  return {
    title: `Give back ${counted(total(me.gems) - GEM_LIMIT, "gem")}`,
    hint: total(giving) ? `Picked: ${gemWords(giving)}.` : `You may keep ${GEM_LIMIT}. Pick which go.`,
    tray: givingTray(me.gems, giving),
    buttons: [barButton("give-back", "Give back", { key: "G", ready }), total(giving) > 0 && cancelButton()],
  };
}

/** @param {Scene} scene @param {Draft} draft @returns {Prompt} */
function choosingNoble(scene, { noble }) {
  if (noble === null) return { title: "Choose a noble", hint: "Several would come, and you may welcome one a turn." };
  return {
    title: `Welcome ${scene.noble(noble).name}`,
    hint: `Worth ${counted(scene.noble(noble).points, "point")}.`,
    buttons: [barButton("welcome", "Welcome", { key: "W" }), cancelButton()],
  };
}

/** @param {Scene} scene */
function wildWords({ view }) {
  return view.bank[WILD] ? "Reserving brings a wild." : "No wild is left to come with it.";
}
