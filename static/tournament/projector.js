/** The tournament on a wall: large type, and nothing that needs a hand. */
import { el, fill } from "../lib/dom.js";
import { roomUrl, tournamentUrl } from "../lib/urls.js";
import { icon } from "../ui/icons.js";
import { loopbackNote, qrCode } from "../ui/qr-code.js";
import { isIn, isOver, roundInPlay, takesEntries, unfinished } from "./reading.js";
import { podium } from "./standings.js";
import { topTable } from "./top-table.js";
import { pointsText, progressOf, titleOf } from "./words.js";

/** @import { GameInfo } from "../lib/types.js" */
/** @import { Tournament } from "../client/types.js" */

const [FEWEST_ROWS, MOST_ROWS, MOST_COLUMNS] = [10, 22, 3];
const ONE_COLUMN = 16;
const SHORT_NAME = 16;
const PAGE_MS = 10_000;

/** @param {HTMLElement} root @param {Tournament} first @param {GameInfo} game @param {unknown} _following @param {AbortSignal} signal */
export function projector(root, first, game, _following, signal) {
  const link = tournamentUrl(first.tournament);
  const heading = el("header", { "data-keep": true });
  const board = el("ol", { class: "board", "aria-label": "Standings", "data-keep": true });
  const [ending, pageNote] = [el("div", { class: "ending", "data-keep": true }), el("p", { class: "page-note" })];
  const address = el("p", el("span", "Join at"), el("strong", tournamentUrl("").replace(/^https?:\/\//, ""), el("b", first.tournament)));
  const invite = el("section", { class: "wall-invite", "aria-label": "Invite" }, loopbackNote() ?? qrCode(link, "QR code for this tournament"), address);
  const table = topTable(game.id, signal);
  const feature = el("div", { class: "feature" }, table.element, ending, invite);
  const main = el("main", { class: "projector felt", tabindex: -1 }, heading, el("div", { class: "wall" }, board, pageNote), feature);
  fill(root, main);
  let [latest, turns] = [first, 0];

  const paging = setInterval(() => {
    turns++;
    draw(latest);
  }, PAGE_MS);
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").then((lock) => signal.addEventListener("abort", () => lock.release()), () => null);
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(paging);
    if (document.fullscreenElement) document.exitFullscreen();
  });

  /** @param {Tournament} tournament */
  function drawBoard(tournament) {
    const scored = tournament.round > 0;
    const all = scored ? tournament.standings : [...tournament.standings].sort((a, b) => a.entrant - b.entrant);
    const pages = Math.max(1, Math.ceil(all.length / (MOST_ROWS * MOST_COLUMNS)));
    const [size, page] = [Math.ceil(all.length / pages), turns % pages];
    const columns = size <= ONE_COLUMN ? 1 : Math.max(2, Math.ceil(size / MOST_ROWS));
    main.dataset.columns = String(columns);
    board.style.setProperty("--rows", String(Math.max(FEWEST_ROWS, Math.ceil(size / columns))));
    board.classList.toggle("long-names", all.some(({ name }) => name.length > SHORT_NAME));
    const playing = new Set(unfinished(roundInPlay(tournament)).flatMap(({ entrants }) => entrants));
    const rows = all.slice(page * size, (page + 1) * size).map((each, index) =>
      el(
        "li",
        { class: !isIn(each) && "out", "data-key": each.entrant },
        el("span", { class: "rank" }, scored ? each.rank : page * size + index + 1),
        el("bdi", each.name),
        playing.has(each.entrant) && el("span", { class: "playing", role: "img", "aria-label": "playing" }),
        scored && el("b", pointsText(each.points)),
      ),
    );
    fill(board, rows);
    fill(pageNote, !all.length && "Nobody has joined yet.", playing.size > 0 && [el("span", { class: "playing" }), "still playing"], pages > 1 && el("span", `Page ${page + 1} of ${pages}`));
  }

  /** @param {Tournament} tournament */
  function draw(tournament) {
    latest = tournament;
    const [stage, detail] = progressOf(tournament);
    const leave = el("a", { class: "button quiet icon-only", href: link, "aria-label": "Leave the projector view" }, icon("close"));
    const ownTable = tournament.me?.room && el("a", { class: "button primary", href: roomUrl(tournament.me.room), "data-key": "own table" }, "Go to your table");
    fill(heading, el("h1", titleOf(tournament, game.title)), ownTable, el("p", { class: "progress" }, el("strong", stage), el("span", detail)), leave);
    drawBoard(tournament);
    table.update(tournament);
    fill(ending, podium(tournament));
    invite.hidden = !takesEntries(tournament);
    feature.classList.toggle("over", isOver(tournament));
  }

  return draw;
}
