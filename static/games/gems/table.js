/** The table for `gems`: one move a turn, put together and then confirmed. */

import { mountSurface } from "../../cards/surface.js";
import { el } from "../../lib/dom.js";
import { messageOf } from "../../net/api.js";
import { drawBar } from "./bar.js";
import { aside, cardSlot, drawBank, drawMarket, drawNobles } from "./board.js";
import { KINDS, minus, plus, total, WILD } from "./counting.js";
import { emptyDraft, hintedDraft, leadsTo, pressPile, toggleGem } from "./draft.js";
import { showMove } from "./flights.js";
import { drawPlayers } from "./players.js";
import { paymentFor, prompt } from "./prompts.js";
import { allows, readScene } from "./scene.js";
import { describe, explain } from "./words.js";

/** @import {Move, Table, TableContext} from "../../lib/types.js" */
/** @import {Draft, Player, Scene} from "./types.js" */

export { explainResult } from "./result.js";
export const stylesheet = new URL("./table.css", import.meta.url).href;

/** @param {HTMLElement} root @param {TableContext} context @returns {Table} */
export function mountTable(root, context) {
  const { game, send } = context;
  /** @type {Scene} */
  let scene;
  let draft = emptyDraft();
  let sending = false;
  /** The draft at which a hint was asked for. @type {Draft | null} */
  let asked = null;
  const surface = mountSurface(root, context, { family: "gem", regions, press, animate: (event, stage) => showMove(scene, event, stage) });

  function regions() {
    const turn = scene.state.outcome ? null : scene.view.turn;
    return [
      drawRound(scene),
      drawNobles(scene, draft),
      drawMarket(scene, draft, { reserving: true }),
      drawBank(scene, draft, KINDS),
      scene.me && drawReserve(scene, draft),
      drawPlayers(scene, { kinds: KINDS, lastMoves: surface.lastMoves, turn }),
      drawBar(scene, draft, awaited() ?? prompt(scene, draft, surface.lastMoves)),
    ];
  }

  function awaited() {
    if (sending) return { title: "Sending your move…" };
    return asked === draft ? { title: "Thinking of a hint…" } : null;
  }

  /** @param {string} action @param {string} value */
  function press(action, value) {
    if (sending || !scene.me) return;
    if (!scene.acting) {
      draft.notice = scene.state.status === "in_progress" ? "It is not your turn yet." : "";
      return;
    }
    const move = confirmed(scene, draft, scene.me, action);
    if (move) play(move);
    else if (action === "hint") askForHint();
    else draft = revised(scene, { ...draft, notice: "" }, action, value);
  }

  /** @param {Move} move */
  async function play(move) {
    const sent = draft;
    sending = true;
    await send(move);
    if (draft !== sent) return;
    sending = false;
    surface.draw();
  }

  /** A press or a move makes a new draft, and the answer is then dropped. */
  async function askForHint() {
    const mine = (asked = draft = emptyDraft());
    const answer = await context.hint().then(
      ({ moves: [move] }) => hintedDraft(move),
      (error) => ({ ...mine, notice: `No hint. ${messageOf(error)}` }),
    );
    if (draft !== mine) return;
    draft = answer;
    surface.draw();
  }

  return {
    render(state, events) {
      const next = readScene(game, state);
      if (!scene || moment(next) !== moment(scene)) [draft, sending] = [emptyDraft(), false];
      if (state.better) draft = hintedDraft(state.better.move);
      scene = next;
      surface.advance(events);
    },
    describe: (event, state) => describe(readScene(game, state), event),
    explain: (error, move, state) => explain(readScene(game, state), error, move),
    unmount: surface.unmount,
  };
}

/** A draft belongs to one decision: chat and arrivals leave it be, and any move ends it. @param {Scene} scene */
function moment({ state, view }) {
  return JSON.stringify([state.seat, state.to_act, view]);
}

/** The move that a press confirms, if it is such a press. @param {Scene} scene @param {Draft} draft @param {Player} me @param {string} action @returns {Move | null} */
function confirmed(scene, draft, me, action) {
  const [card] = draft.cards;
  switch (action) {
    case "take":
      return { type: "take", gems: draft.taking };
    case "buy":
      return { type: "buy", card, ...(total(draft.swaps) ? { pay: paymentFor(scene, draft, me) } : {}) };
    case "reserve":
      return draft.deck === null ? { type: "reserve", card } : { type: "reserve", tier: draft.deck };
    case "give-back":
      return { type: "give_back", gems: draft.giving };
    case "welcome":
      return { type: "noble", noble: draft.noble };
    case "pass":
      return { type: "pass" };
    default:
      return null;
  }
}

/** The draft after a press. @param {Scene} scene @param {Draft} draft @param {string} action @param {string} value @returns {Draft} */
function revised(scene, draft, action, value) {
  const fresh = emptyDraft();
  if (action === "cancel") return fresh;
  if (action === "noble") return { ...fresh, noble: draft.noble === value ? null : value };
  if (action === "give") {
    const giving = toggleGem(draft.giving ?? {}, value, (gems) => leadsTo(scene, "give_back", gems));
    return giving ? { ...fresh, giving } : { ...draft, notice: "That is enough already. Press a picked gem to keep it." };
  }
  if (scene.view.phase === "give_back") return { ...draft, notice: "First pick which of your own gems to give back." };
  if (scene.view.phase === "noble") return { ...draft, notice: "First choose one of the marked nobles." };
  switch (action) {
    case "pile":
      return { ...fresh, ...pressPile(scene, draft.taking, value) };
    case "put-back":
      return { ...fresh, taking: minus(draft.taking, { [value]: 1 }) };
    case "card":
      return { ...fresh, cards: draft.cards.includes(value) ? [] : [value] };
    case "swap":
      return { ...draft, swaps: value === WILD ? {} : plus(draft.swaps, { [value]: 1 }) };
    case "deck": {
      const tier = Number(value);
      if (allows(scene, "reserve", "tier", tier)) return { ...fresh, deck: draft.deck === tier ? null : tier };
      return { ...draft, notice: scene.view.decks[tier - 1] ? "Your reserve is full." : "That deck is empty." };
    }
    default:
      return draft;
  }
}

/** @param {Scene} scene */
function drawRound({ state, view }) {
  const last = view.last_round && !state.outcome;
  return el(
    "p",
    { class: ["gem-status", last && "urgent"] },
    el("strong", last ? "Last round" : `Round ${view.round}`),
    el("span", `Playing to ${state.options.target}`),
  );
}

/** @param {Scene} scene @param {Draft} draft */
function drawReserve(scene, draft) {
  const reserved = scene.state.private?.reserved ?? [];
  const slots = [0, 1, 2].map((at) => cardSlot(scene, draft, reserved[at] ?? null, `reserve:${at}`));
  return aside("reserve", "Your reserve", slots);
}
