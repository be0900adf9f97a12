/** The review beside a replay: its progress, and then its chart, its findings and the way between them. */
import { plainText } from "../layout/words.js";
import { el, fill } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { humanized } from "../lib/words.js";
import { ApiError, messageOf } from "../net/api.js";
import { button } from "../ui/button.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/messages.js";
import { addStylesheet } from "../ui/on-demand.js";
import { chanceChart } from "./chart.js";
import { chancesOf, findingsOf, sign } from "./findings.js";
import { aboutFinding, aboutMove, atTheDeal } from "./note.js";
import { fetchReview } from "./stream.js";
import { drawFindings, drawPlayers } from "./summary.js";

/** @import { Finding, Progress, Review, Viewer } from "./types.js" */

/** Asking again would get the same answer. */
const LASTING = ["bad_request", "too_large"];

await addStylesheet(new URL("./review.css", import.meta.url).href);

/** @param {Viewer} viewer @param {AbortSignal} signal */
export function mountReview(viewer, signal) {
  const { moments, lines } = viewer;
  const { state } = moments[moments.length - 1];
  const said = lines.map((line) => line.textContent ?? "");
  const dock = el("section", { class: "review-dock", "aria-label": "Review" });
  const summary = el("section", { class: "review-summary", "aria-label": "Summary of the review" });
  const [note, lists] = [el("div", { class: "review-note", "data-keep": true }), el("div", { class: "review-lists", "data-keep": true })];
  /** @type {{review: Review, chart: ReturnType<typeof chanceChart>} | null} */
  let ready = null;
  /** @type {Finding[]} */
  let findings = [];
  /** A lucky turn may share its position with a mistake. @type {Finding | undefined} */
  let chosen;
  let shown = 0;
  load();

  async function load() {
    const [words, bar] = [el("p", "Starting the review…"), el("progress", { "aria-label": "Review progress" })];
    fill(dock, el("div", { class: "review-wait" }, words, bar, el("small", { class: "soft" }, "You can go through the replay meanwhile.")));
    /** @param {Progress | null} progress */
    const report = (progress) => {
      fill(words, progress ? `Reviewing move ${progress.done + 1} of ${progress.moves}…` : "Waiting for the review to start…");
      if (progress) bar.value = progress.done / progress.moves;
    };
    try {
      const review = await fetchReview(viewer.source, report, signal);
      if (!signal.aborted) present(review);
    } catch (error) {
      const lasting = error instanceof ApiError && LASTING.includes(error.code);
      fill(dock, el("div", { class: "review-wait" }, el("p", { role: "alert" }, `No review. ${messageOf(error)}`), !lasting && button("Try again", load)));
    }
  }

  /** @param {Review} review */
  function present(review) {
    findings = findingsOf(review, moments);
    ready = { review, chart: chanceChart(viewer, chancesOf(review, moments), findings, choose, signal) };
    findings.forEach(markInLog);
    fill(dock, ready.chart.element, note);
    fill(summary, drawPlayers(review, state), lists);
    show(shown);
    if (current()?.mistake) viewer.redraw();
    announce("The review is ready.");
    addEventListener("keydown", press, { signal });
  }

  /** @param {Finding} finding */
  function markInLog({ kind, line, seat, mistake }) {
    // The log says nothing of a move made in secret.
    if (lines[line].hidden && mistake) {
      fill(lines[line], `${nameAt(state, seat)}: ${plainText(mistake.played.words, state)}.`);
      lines[line].hidden = false;
    }
    lines[line].prepend(sign(kind), el("span", { class: "visually-hidden" }, `${humanized(kind)}: `));
  }

  function current() {
    return chosen?.at === shown ? chosen : findings.find(({ at }) => at === shown);
  }

  /** @param {number} at */
  function show(at) {
    shown = at;
    if (!ready) return;
    const [finding, mistakes] = [current(), findings.filter(({ mistake }) => mistake)];
    const [previous, next] = [mistakes.findLast((each) => each.at < at), mistakes.find((each) => each.at > at)];
    const { moves } = moments[at];
    const words = finding ? aboutFinding(finding, state, said[finding.line]) : moves ? aboutMove(moves, said[at]) : atTheDeal(mistakes.length);
    const retry = finding?.mistake && viewer.tryAgain && button("Try again from here", () => viewer.tryAgain?.(finding.seat), { kind: "primary", key: `retry ${at}` });
    const ways = [leap("Previous", previous, false), retry, leap("Next", next, !retry)];
    fill(note, el("div", { class: "review-words" }, words), mistakes.length > 0 && el("div", { class: "review-ways" }, ways));
    fill(lists, ...drawFindings(ready.review, findings, finding, state, choose));
    ready.chart.point(at);
  }

  /** @param {"Previous" | "Next"} way @param {Finding | undefined} to @param {boolean} leads */
  function leap(way, to, leads) {
    const name = `${way} mistake`;
    const props = { "aria-label": name, title: `${name} (${way[0]})`, "aria-keyshortcuts": way[0], "aria-disabled": !to, "data-key": way, "data-repeats": true };
    return el("button", { class: ["button leap", leads && to && "primary"], ...props, onclick: () => to && choose(to) }, icon(way === "Next" ? "last" : "first"), el("span", name));
  }

  /** @param {Finding} finding */
  function choose(finding) {
    chosen = finding;
    viewer.go(finding.at, finding.mistake?.seat);
    show(finding.at);
    announce([...note.querySelectorAll("p")].map((line) => line.innerText).join(". "));
    // On a phone, the lists are below the table.
    scrollTo(0, 0);
    if (summary.scrollHeight > summary.clientHeight) lists.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} key */
  function press(key) {
    if (key.altKey || key.ctrlKey || key.metaKey || document.querySelector("dialog[open], select:focus")) return;
    [...note.querySelectorAll("button")].find((each) => each.getAttribute("aria-keyshortcuts") === key.key.toUpperCase())?.click();
  }

  /** The move to draw on the table. A layout's picks only make sense beside the mover's hand. @param {number} seq @param {number | null} seat */
  function betterAt(seq, seat) {
    const mistake = findings.find(({ at, mistake }) => mistake && moments[at].state.seq === seq)?.mistake;
    return mistake && (mistake.seat === seat || !viewer.game.layout) ? mistake.better : undefined;
  }

  return { dock, summary, show, betterAt };
}
