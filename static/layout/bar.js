/** The prompt above the hand, and the buttons that make moves. */
import { waitingFor } from "../cards/bar.js";
import { control } from "../cards/pieces.js";
import { el } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { star } from "./cards.js";
import { flattened } from "./parts.js";
import { richText } from "./words.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @import { Move } from "../lib/types.js" */
/** @import { Offer } from "./choice.js" */
/** @import { Amount } from "./picker.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{title: string, detail?: string, buttons?: Child[], pickers?: Child[], numbers?: boolean}} Prompt */

const MOST_ACROSS = 8;

/** @param {string} action @param {string} value @param {Child} label @param {Props} [props] */
export const plainButton = (action, value, label, props) => control(action, value, { ...props, class: ["button", props?.class] }, label);

/** @param {Scene} scene @param {Prompt} prompt @param {string} notice Takes the place of the detail, and is read out. */
export function drawBar({ state, layout, acting, most }, { title, detail = "", buttons = [], pickers = [], numbers }, notice) {
  const count = buttons.filter(Boolean).length;
  // A table with a slider keeps room for it, so that the seats do not jump at each turn.
  const roomy = state.seat !== null && !state.replay && most("pickers", Number(Boolean(layout.pickers ?? layout.ahead) || pickers.length > 0)) > 0;
  return el(
    "div",
    { class: ["felt-bar", acting && "acting", (count > 2 || (count > 1 && !layout.hand)) && "many", roomy && "roomy"], role: "group", "aria-label": "Your move", "data-key": "bar" },
    el(
      "div",
      { class: "felt-prompt", "data-key": "prompt" },
      el("strong", richText(title, state)),
      " ",
      el("span", { class: "felt-detail" }, !notice && richText(detail, state)),
      el("b", { role: "status" }, notice && richText(notice, state)),
    ),
    ...pickers,
    count > 0 && el("div", { class: ["felt-buttons", numbers && "numbers"], style: { "--across": Math.ceil(count / Math.ceil(count / MOST_ACROSS)) }, "data-key": "buttons" }, ...buttons),
  );
}

/** @param {Scene} scene @param {string} latest The log's last line. @param {string | undefined} ahead The label of what is chosen ahead. @returns {Prompt} */
export function whileWaiting({ state, layout }, latest, ahead) {
  const detail = layout.detail || latest;
  if (state.outcome) return { title: "The game is over", detail: layout.result || detail };
  if (state.status === "paused") return { title: "The game is paused" };
  if (state.better) return { title: `Better: ${state.better.words}`, detail };
  if (state.replay) return { title: state.to_act.length === 1 ? `@${state.to_act[0]} to play` : `${state.to_act.length} players to move`, detail };
  const buttons = (layout.ahead ?? []).map(({ label, until }) =>
    plainButton("ahead", label, richText(label, state), { class: "felt-ahead", "aria-pressed": label === ahead, "data-meaning": label + until }),
  );
  // Names go in as seats, since the title is read for cards and seats once more.
  const seats = state.seats.map((sitter, seat) => sitter && { ...sitter, name: `@${seat}` });
  return { title: state.to_act.length ? waitingFor({ ...state, seats }) : nameAt(state, state.seat), detail, buttons };
}

/** @param {Scene} scene @param {Amount[]} amounts @param {() => void} changed @returns {Prompt} */
export function whileActing(scene, amounts, changed) {
  const { state, layout, choice, hint } = scene;
  const { picked } = choice;
  const offers = (picked.length ? choice.complete() : choice.offers.filter((offer) => hasButton(scene, offer))).filter(
    ({ move }) => !amounts.some((amount) => amount.covers(move)),
  );
  /** @type {{label: string, move: Move, name?: string}[]} */
  const moves = [...offers, ...(picked.length ? [] : amounts.map(({ label, move, picker }) => ({ label, move, name: picker.label })))];
  const numbers = moves.length > 4 && moves.every(({ label }) => label.length <= 3);
  const keys = shortcuts(moves.map(({ label }) => label), layout.hints ? "H" : "");
  /** @type {Child[]} */
  const buttons = moves.map(({ label, move, name }, at) => {
    const primary = Boolean(name) || (picked.length > 0 && moves.length < 3) || (moves.length === 1 && choice.offers.length === 1);
    const props = { class: primary && "primary", "aria-keyshortcuts": keys[at], "data-key": `move ${name ?? label}`, "data-meaning": label };
    const lead = { "data-lead": at === 0 && picked.length > 0, "data-place": "move" };
    return plainButton("move", JSON.stringify(move), [richText(label, state), hint.favours(move) && star()], { ...props, ...lead });
  });
  const open = choice.leadsTo();
  const gathering = !offers.length && open.length > 0 && open.every(({ label, picks, confirm }) => confirm && label === open[0].label && picks.length === open[0].picks.length);
  if (gathering) buttons.push(plainButton("move", "", richText(open[0].label, state), { class: "primary", "aria-disabled": true, "data-key": "unready" }));
  if (picked.length) buttons.push(plainButton("cancel", "", "Cancel", { class: "felt-cancel", "aria-keyshortcuts": "Escape" }));
  const progress = gathering && picked.length > 0 && `Choose ${open[0].picks.length - picked.length} more.`;
  return {
    title: layout.prompt || "Your turn",
    detail: (picked.length > 0 && offers.find((offer) => offer.detail)?.detail) || progress || layout.detail,
    buttons,
    numbers,
    pickers: picked.length ? [] : amounts.map((amount, index) => amount.draw(scene, index, changed)),
  };
}

/** @param {string[]} gathered @param {boolean} grouped Whether those cards are a group. @param {boolean} own Whether the order is the player's. @returns {Prompt} */
export function whileArranging(gathered, grouped, own) {
  const buttons = [
    plainButton("group", "", grouped ? "Ungroup" : "Group", { "aria-disabled": !gathered.length, "aria-keyshortcuts": "G" }),
    plainButton("sort", "suit", "By suit"),
    plainButton("sort", "rank", "By rank"),
    plainButton("sort", "", "Reset", { "aria-disabled": !own }),
    plainButton("arranged", "", "Done", { class: "primary", "aria-keyshortcuts": "Escape" }),
  ];
  return { title: "Arrange your hand", detail: "Choose cards to group, or drag them.", buttons };
}

/** A move that picks nothing, or only a stack or the player's own seat. @param {Scene} scene @param {Offer} offer */
function hasButton({ state, layout }, { picks }) {
  if (picks.length !== 1) return !picks.length;
  return picks[0] === `@${state.seat}` || flattened(layout.center ?? []).some((part) => part.type === "stack" && part.name === picks[0]);
}

/** Each label's first letter that is free. Digits serve only if no number has two. @param {string[]} labels @param {string} taken */
function shortcuts(labels, taken) {
  const digits = !labels.some((label) => /^\d\d/.test(label));
  return labels.map((label) => {
    const letters = /^\d+$/.test(label) ? (digits ? [label] : []) : (label.toUpperCase().match(/[A-Z]/g) ?? []);
    const key = letters.find((letter) => !taken.includes(letter));
    taken += key ?? "";
    return key;
  });
}
