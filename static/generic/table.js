/** The table for a game that ships none: it draws the view, and narrows the legal moves as cards are tapped. */
import { isCard } from "../cards/card.js";
import { el, fill } from "../lib/dom.js";
import { humanized, listed } from "../lib/words.js";
import { isMyTurn, nameAt } from "../room/scene.js";
import { Drawing } from "./drawing.js";
import { Narrowing, part, piecesOn } from "./narrowing.js";
import { describe, inWords, phrase } from "./words.js";

/** @import { Move, RoomState, Table, TableContext } from "../lib/types.js" */
/** @import { Part } from "./narrowing.js" */

export const stylesheet = new URL("./table.css", import.meta.url).href;

/** @param {HTMLElement} root @param {TableContext} context @returns {Table} */
export function mountTable(root, { game, send }) {
  const table = el("div", { class: "generic-table", onkeydown: ({ key }) => key === "Escape" && startAgain() });
  root.append(table);
  /** @type {RoomState} */
  let state;
  let narrowing = new Narrowing([], new Set());
  let sending = false;
  /** Fields of the view that have been something other than one item a seat. */
  const notBySeat = new Set();

  function startAgain() {
    narrowing.picked = [];
    draw();
  }

  /** @param {Part} chosen */
  function choose(chosen, picked = false) {
    if (picked) narrowing.drop(chosen);
    else narrowing.pick(chosen);
    draw();
  }

  /** @param {Move} move */
  async function play(move) {
    if (sending) return;
    sending = true;
    startAgain();
    await send(move, { seen: !game.realtime });
    sending = false;
    draw();
  }

  function draw() {
    const drawing = new Drawing(state, narrowing, (value, picked) => choose(part(null, value), picked));
    // First, so that a picked card is marked in the hand rather than wherever else it is shown.
    const own = drawing.facts(state.private, "private");
    const { shared, bySeat } = splitView(state, notBySeat);
    const seats = bySeat.map((fields, seat) =>
      el(
        "section",
        { class: ["seat-box", state.to_act.includes(seat) && "acting"], dataset: { seat } },
        el("h3", nameAt(state, seat), seat === state.seat && " (you)", " ", el("span", { class: "seat-status" })),
        state.to_act.includes(seat) && el("span", { class: "to-play" }, "To play"),
        drawing.facts(fields, `seat${seat}`),
      ),
    );
    const hadFocus = table.contains(document.activeElement);
    fill(
      table,
      el("div", { class: "seat-boxes" }, seats),
      el("div", { class: "middle" }, drawing.facts(shared, "view")),
      own && el("section", { class: "own", "aria-label": "Only you see this" }, own),
      actions(),
    );
    if (hadFocus && !table.contains(document.activeElement)) table.querySelector("h2")?.focus({ preventScroll: true });
  }

  function actions() {
    const { moves, choices, piecesToPick } = narrowing.offer();
    const waitingFor = listed(state.to_act.map((seat) => nameAt(state, seat)));
    /** @param {string} label @param {string} look @param {() => unknown} onclick */
    const action = (label, look, onclick) =>
      el("button", { class: ["button", look], "aria-disabled": sending, dataset: { key: label }, onclick }, label);
    return el(
      "div",
      { class: "actions" },
      el("h2", { tabindex: -1, dataset: { key: "heading" } }, isMyTurn(state) && !state.replay ? "Your turn" : waitingFor ? `Waiting for ${waitingFor}` : "The table"),
      piecesToPick > 0 && el("p", `${moves.length ? "Or pick" : "Pick"} ${piecesToPick}${narrowing.picked.length ? " more" : ""} from the table.`),
      moves.map((move) => action(phrase(move, state), "primary", () => play(move))),
      choices.map((choice) => action(labelOf(choice, state), "choice", () => choose(choice))),
      narrowing.picked.length > 0 && action("Cancel", "", startAgain),
    );
  }

  return {
    render(next) {
      // A half-made choice lasts only as long as the moves that it was made from.
      if (JSON.stringify(next.legal) !== JSON.stringify(state?.legal)) narrowing = new Narrowing(next.legal, piecesOn(next));
      state = next;
      draw();
    },
    describe,
    unmount: () => table.remove(),
  };
}

/** @param {Part} choice @param {RoomState} state */
function labelOf({ field, value }, state) {
  return field === "type" ? `${humanized(value)}…` : `${humanized(field ?? "")}: ${inWords(value, field ?? "", state)}`;
}

/**
 * A list that always has one item a seat is shown with the seats, unless it is just a row of cards.
 * @param {RoomState} state
 * @param {Set<string>} notBySeat
 */
function splitView({ view, seats }, notBySeat) {
  /** @type {Record<string, any>[]} */
  const bySeat = seats.map(() => ({}));
  if (typeof view !== "object" || Array.isArray(view)) return { shared: view, bySeat };
  const shared = { ...view };
  for (const [name, value] of Object.entries(view)) {
    if (!Array.isArray(value) || value.length !== seats.length) notBySeat.add(name);
    if (notBySeat.has(name) || value.every(isCard)) continue;
    delete shared[name];
    bySeat.forEach((fields, seat) => Object.assign(fields, value[seat]?.constructor === Object ? value[seat] : { [name]: value[seat] }));
  }
  return { shared, bySeat };
}
