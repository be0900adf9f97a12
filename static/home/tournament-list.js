/** The tournaments that someone has made or joined. */
import { el, fill } from "../lib/dom.js";
import { tournamentUrl } from "../lib/urls.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { FORMATS, titleOf } from "../tournament/words.js";
import { button } from "../ui/button.js";
import { complain } from "../ui/messages.js";

/** @typedef {{tournament: string, title: string, game: string, format: keyof typeof FORMATS, stage: keyof typeof STAGES, organiser: string}} Summary */
/** @typedef {{tournaments: Summary[], next: string | null}} Page */

const STAGES = { open: ["Open", "not_started"], running: ["Playing", "in_progress"], over: ["Over", "completed"] };
const ROWS_AT_A_TIME = 4;

/** @param {HTMLElement} section @param {Page} page @param {import("../lib/types.js").GameInfo[]} games */
export function listTournaments(section, page, games, limit = ROWS_AT_A_TIME) {
  const { tournaments, next } = page;
  const me = identity();
  const showMore = async () => {
    const wanted = limit + ROWS_AT_A_TIME;
    const more = next && wanted > tournaments.length ? await api(`me/tournaments?after=${encodeURIComponent(next)}`, { token: me?.token }) : { tournaments: [], next };
    listTournaments(section, { tournaments: [...tournaments, ...more.tournaments], next: more.next }, games, wanted);
  };
  const rows = tournaments.slice(0, limit).map((each) => {
    const [game, [stage, look]] = [games.find(({ id }) => id === each.game)?.title ?? each.game, STAGES[each.stage]];
    const about = [game, FORMATS[each.format], each.organiser === me?.player && "you organise"].filter(Boolean).join(" · ");
    const what = el("span", { class: "what" }, el("strong", { style: { "overflow-wrap": "anywhere" } }, titleOf(each, game)), el("span", { class: ["tag", look] }, stage), el("small", about));
    return el("li", el("a", { href: tournamentUrl(each.tournament) }, what, el("span", { class: "go" }, each.stage === "over" ? "Results" : "Return")));
  });
  const hasMore = next || tournaments.length > limit;
  fill(section, el("h2", "Your tournaments"), el("ul", rows), hasMore && button("Show more", () => showMore().catch(complain), { kind: "quiet" }));
  section.classList.toggle("urgent", tournaments.some(({ stage }) => stage !== "over"));
  section.hidden = false;
}
