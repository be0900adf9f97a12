/** The tournament at a desk or in the hand. */
import { showRules } from "../games/rules.js";
import { el, fill } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { tournamentUrl } from "../lib/urls.js";
import { counted } from "../lib/words.js";
import { request } from "../net/api.js";
import { identity } from "../net/identity.js";
import { button } from "../ui/button.js";
import { copyLink, linkRow } from "../ui/clipboard.js";
import { iconButton } from "../ui/icons.js";
import { announce, complain } from "../ui/messages.js";
import { loopbackNote, qrCode } from "../ui/qr-code.js";
import { termsOf } from "../ui/terms.js";
import { soundSwitch, themeSwitch, topBar } from "../ui/top-bar.js";
import { crossTable } from "./cross-table.js";
import { entryPanel } from "./entry.js";
import { gamesByRound, tablesInPlay } from "./games.js";
import { entrantButtons, organiserPanel } from "./organiser.js";
import { may, takesEntries } from "./reading.js";
import { podium, standingsTable } from "./standings.js";
import { FORMATS, progressOf, titleOf } from "./words.js";

/** @import { GameInfo } from "../lib/types.js" */
/** @import { Following } from "./following.js" */
/** @import { Tournament } from "../client/types.js" */

const VIEWS = { standings: "Standings", cross: "Cross-table", games: "Games" };
const PATIENCE_MS = 15_000;

/** @param {HTMLElement} root @param {Tournament} first @param {GameInfo} game @param {Following} following */
export function overview(root, first, game, following) {
  const code = first.tournament;
  const [heading, results, controls, playing] = [
    el("section", { class: "billing felt", "aria-label": "Tournament", "data-keep": true }),
    el("section", { class: "results panel", "aria-label": "Results", "data-keep": true }),
    el("div", { class: "slot", "data-keep": true }),
    el("div", { class: "slot", "data-keep": true }),
  ];
  const [entry, invite] = [entryPanel(first, following), invitation(tournamentUrl(code))];
  const project = () => {
    document.documentElement.requestFullscreen?.().catch(() => null);
    navigate(`${tournamentUrl(code)}?projector`);
  };
  const csv = el("div", { class: "row extras" }, button("Download CSV", () => downloadStandings(code).catch(complain)));
  const columns = el("div", { class: "columns" }, el("div", { class: "aside" }, entry.element, playing, controls), el("div", { class: "middle" }, results, csv, invite));
  fill(
    root,
    topBar(null, button("Projector", project, { kind: "quiet to-projector", glyph: "eye" }), iconButton("help", "How to play", { onclick: () => showRules(game) }), soundSwitch(), themeSwitch()),
    el("main", { class: "tournament", tabindex: -1 }, heading, columns),
  );
  let [latest, told] = [first, progressOf(first)[0]];

  /** The choice is kept in the address, so that Back from a replay finds it again. @param {string} view */
  function choose(view) {
    history.replaceState(null, "", tournamentUrl(code) + (view === "standings" ? "" : `#${view}`));
    draw(latest);
  }

  /** @param {Tournament} tournament */
  function drawResults(tournament) {
    const [asked, round] = location.hash.slice(1).split("-");
    const view = tournament.round && Object.keys(VIEWS).includes(asked) ? asked : "standings";
    const tabs = Object.entries(VIEWS).map(([name, label]) => el("button", { type: "button", "aria-pressed": name === view, "data-key": name, onclick: () => choose(name) }, label));
    const buttons = may(tournament, "remove") ? (/** @type {Tournament["standings"][0]} */ each) => entrantButtons(tournament, each, game, following) : null;
    fill(
      results,
      tournament.round ? el("div", { class: "tabs", "data-key": "tabs" }, tabs) : el("h2", "Entrants"),
      view === "standings" && standingsTable(tournament, buttons),
      view === "cross" && crossTable(tournament),
      view === "games" && gamesByRound(tournament, Number(round) || null, (number) => choose(`games-${number}`)),
    );
  }

  /** @param {Tournament} tournament */
  function draw(tournament) {
    latest = tournament;
    const [stage, detail] = progressOf(tournament);
    if (stage !== told) announce((told = stage));
    fill(
      heading,
      el("div", { class: "about" }, el("h1", titleOf(tournament, game.title)), el("p", "Organised by ", el("bdi", tournament.organiser.name)), el("ul", { "aria-label": "Settings" }, termsFor(tournament, game).map((text) => el("li", text)))),
      el("p", { class: "progress" }, el("strong", stage), el("span", detail)),
      podium(tournament),
    );
    entry.update(tournament);
    fill(controls, organiserPanel(tournament, game, following));
    fill(playing, tablesInPlay(tournament));
    invite.hidden = !takesEntries(tournament);
    csv.hidden = !tournament.round;
    columns.dataset.status = tournament.status;
    drawResults(tournament);
  }

  return draw;
}

/** @param {Tournament} tournament @param {GameInfo} game */
function termsFor({ settings }, game) {
  const { format, rounds, cycles, seats, partners, duplicate, clock, options } = settings;
  const terms = [
    game.title,
    FORMATS[format],
    rounds && counted(rounds, "round"),
    cycles > 1 && `Everyone meets ${cycles === 2 ? "twice" : `${cycles} times`}`,
    game.min_seats < game.max_seats && `${counted(seats, "seat")} a table`,
    partners && (partners === "fixed" ? "Fixed partners" : "Rotating partners"),
    duplicate && "Duplicate deals",
    ...termsOf(/** @type {any} */ ({ clock, options }), game),
  ];
  return terms.filter(Boolean);
}

/** @param {string} link */
function invitation(link) {
  const line = `cardhall bot FILE --tournament ${link}`;
  return el(
    "section",
    { class: "invite panel", "aria-label": "Invite" },
    el(
      "div",
      { class: "stack" },
      el("h2", "Invite players"),
      linkRow(link, "Tournament link", "Link copied. Send it to the players."),
      loopbackNote(),
      el("div", { class: "field" }, el("span", "To enter a bot, run"), el("div", { class: "row joined command" }, el("code", line), iconButton("copy", "Copy the command", { onclick: () => copyLink(line, "Command copied.") }))),
    ),
    !loopbackNote() && qrCode(link, "QR code for this tournament"),
  );
}

/** A plain link would carry no token, which a private tournament needs. @param {string} code */
async function downloadStandings(code) {
  const reply = await request(`tournaments/${code}/standings.csv`, { token: identity()?.token }, AbortSignal.timeout(PATIENCE_MS));
  const href = URL.createObjectURL(await reply.blob());
  el("a", { href, download: `standings-${code}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}
