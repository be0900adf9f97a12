/** "Check the deal": the audit's findings, in a dialog. */
import { el } from "../lib/dom.js";
import { browserShelf } from "../lib/storage.js";
import { api, ApiError, messageOf } from "../net/api.js";
import { identity } from "../net/identity.js";
import { button } from "../ui/button.js";
import { openDialog } from "../ui/dialog.js";
import { announce, complain } from "../ui/messages.js";
import { audit, failed, passed, unchecked } from "./audit.js";

/** @import { Source } from "./types.js" */

const MARKS = { passed: ["✓", "Passed"], failed: ["✕", "Failed"], unchecked: ["?", "Not checked"] };
const HEADLINES = { passed: "The deal checks out", failed: "This deal fails the check", unchecked: "The deal is not fully proven" };
const LIMITS =
  "All but the last line is worked out in this browser, which knows no game’s rules. To check the moves without this server, run “cardhall replay” on the record. No check can show that the server’s operator didn’t look at the cards.";

/** @param {Source} source */
export const checkDealButton = (source) => button("Check the deal", () => checkDeal(source));

/** @param {Source} source */
async function checkDeal(source) {
  const record = await source.record().catch(complain);
  if (!record) return;
  const kept = browserShelf.get(`deal:${source.room ?? record.entries?.[0]?.command?.room}`);
  const findings = [...audit(record, kept, identity()?.player), await playThrough(source.file ?? record)];
  const worst = /** @type {const} */ (["failed", "unchecked"]).find((bad) => findings.some(({ status }) => status === bad)) ?? "passed";
  const lines = findings.map(({ status, text }) =>
    el("li", { class: status }, el("span", { class: "mark", role: "img", "aria-label": MARKS[status][1] }, MARKS[status][0]), text),
  );
  openDialog(
    "Check the deal",
    el("p", { class: ["deal-verdict", worst] }, HEADLINES[worst]),
    el("ul", { class: "deal-findings" }, lines),
    el("p", { class: "soft deal-limits" }, LIMITS),
  );
  announce(HEADLINES[worst]);
}

/** Has the server check the very record that the page has checked. @param {object} record */
async function playThrough(record) {
  try {
    await api("replays", { body: record, token: identity()?.token });
    return passed("The server played the record through: the cards were dealt from its shuffles, and every move and the result follow the rules.");
  } catch (error) {
    const refused = error instanceof ApiError && error.code === "bad_record" && !error.message.includes("(no_such_game)");
    if (refused) return failed(`The server refuses the record. ${error.message}`);
    return unchecked(`The moves, the result and the dealing from the shuffles were not checked, as the server did not play the record through. ${messageOf(error)}`);
  }
}
