/** Everyone's holdings. */

import { el } from "../../lib/dom.js";
import { counted } from "../../lib/words.js";
import { crest, gemIcon } from "./art.js";
import { region } from "./board.js";
import { GEM_LIMIT, singly, total, WILD } from "./counting.js";
import { cardStrip } from "./pieces.js";
import { colorName, describe } from "./words.js";

/** @import {GameEvent} from "../../lib/types.js" */
/** @import {Player, Scene} from "./types.js" */

/**
 * @param {Scene} scene
 * @param {{kinds: string[], lastMoves: Map<number, GameEvent>, turn?: number | null, extra?: (seat: number) => Node}} how
 */
export function drawPlayers(scene, { kinds, lastMoves, turn = null, extra }) {
  const { state } = scene;
  const panels = scene.view.players.map((player, seat) => {
    const mine = seat === state.seat;
    const won = state.outcome?.winners.includes(seat);
    const flag = won ? "Winner" : seat === turn && "To play";
    return el(
      "section",
      {
        class: ["gem-player", mine && "mine", flag && "flagged"],
        "aria-label": `${scene.name(seat)}${mine ? " (you)" : ""}`,
        "aria-current": seat === turn,
        dataset: { seat },
      },
      el(
        "div",
        { class: "gem-who" },
        el("bdi", { class: "gem-name", title: scene.name(seat) }, scene.name(seat)),
        mine && el("span", { class: "gem-you" }, "you"),
        flag && el("span", { class: "gem-flag" }, flag),
        el("span", { class: "seat-status", "data-key": "status", "data-foreign": true }),
      ),
      figure("gem-points", counted(player.points, "point"), `points:${seat}`, [player.points, el("small", player.points === 1 ? " pt" : " pts")]),
      el("div", { class: "gem-holdings" }, kinds.map((color) => holding(player, seat, color))),
      gemTotal(player),
      el("div", { class: "gem-keeps", "data-spot": `keeps:${seat}` }, keeps(scene, player, mine)),
      lastMove(scene, lastMoves.get(seat)),
      extra?.(seat),
    );
  });
  return region("players", "Players", panels);
}

/** Cards owned in a colour, above the gems held in it. @param {Player} player @param {number} seat @param {string} color */
function holding({ gems, discounts }, seat, color) {
  const [held, owned] = [gems[color] ?? 0, discounts[color] ?? 0];
  const label = `${colorName(color)}: ${counted(held, "gem")}${color === WILD ? "" : `, ${counted(owned, "card")}`}`;
  return el(
    "span",
    { class: "gem-holding", role: "img", "aria-label": label, title: label, dataset: { color } },
    color !== WILD && el("b", { class: ["gem-owned", !owned && "none"], "data-spot": `cards:${seat}:${color}` }, owned),
    el("span", { class: ["gem-held", !held && "none"], "data-spot": `gems:${seat}:${color}` }, gemIcon(color), held),
  );
}

/** @param {Player} player */
function gemTotal({ gems }) {
  const held = total(gems);
  const kind = held >= GEM_LIMIT ? "gem-total full" : "gem-total";
  return figure(kind, `${held} of at most ${GEM_LIMIT} gems`, null, `${held}/${GEM_LIMIT}`);
}

/** Nobles won and cards reserved. The viewer's own reserve lies beside the market. @param {Scene} scene @param {Player} player @param {boolean} mine */
function keeps(scene, { nobles, reserved }, mine) {
  return [
    ...(mine ? [] : reserved.map(({ tier, card }) => cardStrip(scene, tier, card))),
    ...nobles.map(scene.noble).map((noble) => figure("gem-won", `Noble: ${noble.name}`, null, crest(noble))),
  ];
}

/** Stays after the pieces have landed, for whoever looked away. @param {Scene} scene @param {GameEvent} [event] */
function lastMove(scene, event) {
  if (!event) return null;
  /** @type {Record<string, string>} */
  const verbs = { take: "Took", give_back: "Gave back", reserve: "Reserved", noble: "Won a noble", pass: "Passed" };
  /** @type {string[]} */
  const cards = event.cards ?? (event.card == null ? [] : [event.card]);
  const pieces = [
    ...singly(event.gems ?? {}).slice(0, GEM_LIMIT).map(gemIcon),
    ...cards.map(scene.card).map(({ color, points }) => el("b", { dataset: { color } }, points || "", gemIcon(color))),
  ];
  return figure("gem-last", `Last move: ${describe(scene, event)}`, null, [verbs[event.type] ?? "Bought", ...pieces]);
}

/** @param {string} kind @param {string} label @param {string | null} spot @param {import("../../lib/dom.js").Child} content */
function figure(kind, label, spot, content) {
  return el("span", { class: kind, role: "img", "aria-label": label, title: label, "data-spot": spot }, content);
}
