/** The room form's control for a custom set of cards from a spreadsheet. */
import { el, fill } from "../lib/dom.js";
import { siteUrl } from "../lib/urls.js";
import { counted } from "../lib/words.js";
import { api, messageOf } from "../net/api.js";
import { button } from "../ui/button.js";

/** @typedef {{cards?: object[], problem?: string}} Reading */

/** @param {import("../lib/types.js").GameInfo} game */
export function cardUpload(game) {
  const path = `games/${encodeURIComponent(game.id)}/cards`;
  /** @type {Promise<Reading>} */
  let latest = Promise.resolve({});
  const picker = el("input", { type: "file", accept: ".csv,.tsv,.txt,text/csv", hidden: true });
  const choose = button("Choose a CSV file", () => picker.click());
  const remove = button("Remove", forget, { name: "Remove the custom cards" });
  const status = el("div", { role: "status" });
  remove.hidden = true;
  picker.addEventListener("change", () => picker.files?.[0] && take(picker.files[0]));

  /** @param {File} file */
  async function take(file) {
    // So that the same file, mended, can be chosen again.
    picker.value = "";
    remove.hidden = false;
    fill(status, el("p", `Reading ${file.name}…`));
    const reading = (latest = api(path, { body: file }).catch((error) => ({ problem: messageOf(error) })));
    const { cards, problem } = await reading;
    if (reading !== latest) return;
    fill(status, cards ? el("p", `${counted(cards.length, "card")} from ${file.name}`) : el("p", { class: "problem" }, `${file.name}: ${problem}`));
    status.scrollIntoView({ block: "nearest" });
  }

  function forget() {
    latest = Promise.resolve({});
    fill(status);
    remove.hidden = true;
    choose.focus();
  }

  const standard = el("a", { href: siteUrl(`api/${path}`), download: `${game.id}-cards.csv` }, "Download the standard set");
  return {
    element: el(
      "fieldset",
      { class: "field card-upload" },
      el("legend", "Custom cards"),
      el("div", { class: "row" }, choose, remove, picker),
      status,
      el("small", standard, " to start from, and edit it in any spreadsheet."),
    ),
    /** Waits for a file that is being read. A faulty one must not quietly give way to the standard set. */
    async values() {
      const { cards, problem } = await latest;
      if (problem) throw new Error("The custom cards could not be read. Choose a mended file, or remove it.");
      return cards ? { cards } : {};
    },
  };
}
