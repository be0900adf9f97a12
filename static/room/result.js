/** The result screen: who won, how it went, and what to do next. */
import { el, fill } from "../lib/dom.js";
import { teamsOf, verdict, wasCalledOff } from "../lib/seats.js";
import { SITE } from "../lib/site.js";
import { HOME, siteUrl } from "../lib/urls.js";
import { api, ApiError, messageOf } from "../net/api.js";
import { scoreChart } from "../replay/chart.js";
import { checkDealButton } from "../replay/deal-check.js";
import { downloadLink, momentsOf, replayUrl, reviewUrl, roomSource } from "../replay/source.js";
import { avatar } from "../ui/avatar.js";
import { button } from "../ui/button.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/messages.js";
import { seekMatch } from "./arrival.js";
import { chooseAnotherGame, rematchButton } from "./rematch.js";
import { hasForfeited, may, ownSeat } from "./scene.js";
import "../replay/sheet.js";

/** @import { Outcome, Seat } from "../lib/types.js" */
/** @import { Scene } from "./scene.js" */

/** @type {Record<string, string>} */
const REASONS = {
  resign: "The game ended by resignation.",
  forfeit: "The game ended because a clock ran out.",
  abort: "The host ended the game, so nobody wins.",
  close_room: "The operator of this server closed the room, so nobody wins.",
  abandon: "Everyone had left the game long ago, so nobody wins.",
};
const ABSENCES = { left: "left the table", away: "was away", kicked: "removed", resigned: "resigned", timeout: "ran out of time" };
const SEATS_IN_VIEW = 4;

/** The screen is redrawn as people come and go, but each visit fetches its chart once. @type {WeakMap<object, HTMLElement>} */
const charts = new WeakMap();

/** @param {Scene} scene @param {Outcome} outcome @param {() => void} dismiss */
export function drawResult(scene, outcome, dismiss) {
  const { state } = scene;
  const dealt = state.view !== null;
  const open = dealt && !state.tournament?.sealed;
  const reason = [scene.fixture?.whyItEnded(state) ?? whyItEnded(scene, outcome), whyUnrated(scene, outcome)].filter(Boolean).join(" ");
  const another = may(scene, "rematch") && state.host !== null && !state.next_room && button("Play another game", () => chooseAnotherGame(scene));
  const seeking = state.host === null && may(scene, "rematch") && button("Find another opponent", () => seekMatch(state.game, state.seats.length).catch(complain));
  const back = state.refereed && !state.tournament && SITE.homeUrl && el("a", { class: "button primary", href: SITE.homeUrl, dataset: { key: "back" } }, `Back to ${SITE.name}`);
  const replay = el("a", { class: "button", href: replayUrl(state.room), dataset: { key: "replay" } }, "Watch the replay");
  const review = open && state.reviewable && el("a", { class: "button to-review", href: reviewUrl(state.room, ownSeat(scene)), dataset: { key: "review" } }, el("strong", "Review"), " ", el("small", "See where it was won and lost"));
  const ratings = state.rated && el("a", { class: "button", href: siteUrl(`?ratings=${encodeURIComponent(state.game)}`), dataset: { key: "ratings" } }, "Leaderboard");
  return [
    el("span", { class: "emblem" }, icon(outcome.winners.length ? "crown" : "flag")),
    el("h2", dealt || outcome.winners.length ? verdict(state, outcome, scene.game) : state.tournament ? "No game" : "Room closed"),
    reason && el("p", { class: "soft" }, reason),
    el(
      "div",
      { class: "result-body" },
      el(
        "div",
        { class: "stack" },
        dealt && ranking(scene, outcome),
        scene.fixture?.onward(state),
        review,
        el("div", { class: "result-actions" }, rematchButton(scene), back, another, seeking, open && [replay, !(state.tournament && state.custom_deal) && checkDealButton(roomSource(state.room)), ratings]),
      ),
      open && chartFor(scene),
    ),
    el(
      "div",
      { class: "row even links" },
      dealt && button("See the table", dismiss, { kind: "quiet" }),
      !state.tournament?.sealed && downloadLink(state.room),
      !back && el("a", { href: HOME.href, dataset: { key: "home" } }, "Home"),
    ),
  ];
}

/** @param {Scene} scene @param {Outcome} outcome */
function whyItEnded({ state, story, table }, { reason, winners }) {
  // A game may end for a reason of its own that has the same name.
  const ending = story.endings.at(-1)?.type;
  if (ending === "abort" && state.view === null) return "The host closed it before the deal.";
  if (ending === "end") return reason === "cancelled" ? `${SITE.name} called the game off.` : `${SITE.name} ended the game, and decided its result.`;
  if (ending === "abandon" && winners.length) return "A player left the game waiting for too long, and lost it.";
  if (ending === "close_room" && reason === "closed") return REASONS.close_room;
  return ending === "abandon" || ending === reason ? REASONS[ending] : table.explainResult(state);
}

/** @param {Scene} scene @param {Outcome} outcome */
function whyUnrated({ state }, outcome) {
  if (!state.made_rated || state.rated || state.view === null) return null;
  const why = state.restored ? "it came back from a backup" : wasCalledOff(outcome) ? "it was not played out" : "it ended before everyone had made a move";
  return `It is not rated, as ${why}.`;
}

/** Each seat's place among the teams, which partners share. @param {number[]} teams @param {number[]} ranks */
function placesOf(teams, ranks) {
  const best = new Map(teams.map((team) => [team, Math.min(...ranks.filter((_, seat) => teams[seat] === team))]));
  return teams.map((team) => 1 + [...best.values()].filter((rank) => rank < (best.get(team) ?? 0)).length);
}

/** @param {Scene} scene @param {Seat} sitter @param {number} seat */
function noteOn(scene, { absence }, seat) {
  const resigned = scene.story.endings.some((event) => event.type === "resign" && event.seat === seat);
  const fate = hasForfeited(scene, seat) ? "ran out of time" : resigned ? "resigned" : absence && ABSENCES[absence];
  return [seat === ownSeat(scene) && "you", fate].filter(Boolean).join(" · ");
}

/** @param {Scene} scene */
function chartFor(scene) {
  const holder = charts.get(scene.connection) ?? el("div", { class: "result-chart", "data-key": "chart", "data-foreign": true });
  if (!charts.has(scene.connection)) drawChart(holder, scene);
  charts.set(scene.connection, holder);
  // A copy holds its place in the new drawing, so that the chart never leaves the page.
  return holder.isConnected ? holder.cloneNode() : holder;
}

/** @param {HTMLElement} holder @param {Scene} scene */
async function drawChart(holder, scene) {
  try {
    const moments = momentsOf(await api(`rooms/${scene.state.room}/replay`, { token: scene.me?.token }));
    const size = innerWidth < 600 ? { width: 300, height: 190 } : { width: 360, height: 240 };
    const chart = scoreChart(moments, { ...size, lowestWins: scene.game.lowest_wins, own: ownSeat(scene) });
    fill(holder, chart?.element ?? el("p", { class: "soft" }, "There is no running score to chart."));
  } catch (error) {
    const refused = error instanceof ApiError && ["forbidden", "unauthorized"].includes(error.code);
    fill(holder, el("p", { class: "soft" }, `No chart. ${messageOf(error)}`), !refused && button("Try again", () => drawChart(holder, scene)));
  }
}

/** @param {Scene} scene @param {Outcome} outcome */
function ranking(scene, outcome) {
  const { ranks, scores, winners } = outcome;
  const teams = teamsOf(scene.state, scene.game);
  const places = placesOf(teams, ranks);
  const ranked = new Set(teams).size > 1 && (winners.length > 0 || ranks.some((rank) => rank !== 1));
  const rows = scene.state.seats
    .flatMap((sitter, seat) => (sitter ? { sitter, seat } : []))
    .sort((a, b) => places[a.seat] - places[b.seat] || teams[a.seat] - teams[b.seat])
    .map(({ sitter, seat }) =>
      el(
        "li",
        { class: winners.includes(seat) && "winner" },
        ranked && el("span", { class: "rank" }, el("span", { class: "visually-hidden" }, "Place "), places[seat]),
        avatar(sitter, seat),
        el("span", { class: "name" }, el("strong", sitter.name), el("small", noteOn(scene, sitter, seat))),
        el("span", { class: "score" }, el("span", { class: "visually-hidden" }, "Score "), scores[seat].toLocaleString("en")),
      ),
    );
  const scrolls = rows.length > SEATS_IN_VIEW && { tabindex: 0, dataset: { key: "ranking" } };
  return el("ol", { class: "seats", "aria-label": ranked ? "Ranking" : "Players", ...scrolls }, rows);
}
