/** The table for a game that ships none: its view as text, and a button for each legal move. */
import { el, fill } from "../lib/dom.js";
import { humanized, listed } from "../lib/words.js";
import { button } from "../ui/button.js";
import { isMyTurn, nameAt } from "./scene.js";

/** @import { Table, TableContext } from "../lib/types.js" */

/** @param {HTMLElement} root @param {TableContext} context @returns {Table} */
export function mountTable(root, { send }) {
  const panel = el("div", { class: "plain-table panel stack" });
  root.append(panel);
  return {
    render(state) {
      const waitingFor = listed(state.to_act.map((seat) => nameAt(state, seat)));
      const sitters = state.seats.map((_, seat) =>
        el("span", { class: "tag", dataset: { seat } }, nameAt(state, seat), " ", el("span", { class: "seat-status" })),
      );
      fill(
        panel,
        el("h2", isMyTurn(state) ? "Your turn" : waitingFor ? `Waiting for ${waitingFor}` : "The table"),
        el("div", { class: "row" }, sitters),
        el("div", { class: "row" }, state.legal.map(({ type, ...rest }) => button(phrase(type, rest), () => send({ type, ...rest })))),
        facts(state.private),
        facts(state.view),
      );
    },
    describe: ({ seq: _seq, steps: _steps, type, seat, ...rest }, state) =>
      (seat === null ? "" : `${nameAt(state, seat)}: `) + phrase(type, rest),
    unmount: () => panel.remove(),
  };
}

/** @param {unknown} value */
const plain = (value) => (typeof value === "string" ? value : JSON.stringify(value).replaceAll('"', "").replaceAll(",", ", "));

/** @param {string} type @param {object} fields */
const phrase = (type, fields) => [humanized(type), ...Object.values(fields).map(plain)].join(" ");

/** @param {object | null} fields */
function facts(fields) {
  return el("dl", Object.entries(fields ?? {}).map(([name, value]) => [el("dt", humanized(name)), el("dd", plain(value))]));
}
