/** A tournament's page: follows it, and shows it at a desk or on a projector. */
import { el, fill } from "../lib/dom.js";
import { reopen } from "../lib/router.js";
import { api, messageOf } from "../net/api.js";
import { lookAmong } from "../net/other-kind.js";
import { codeForm } from "../room/code-form.js";
import { linkBanner } from "../room/link-banner.js";
import { setTitle, unlockSound } from "../ui/attention.js";
import { button } from "../ui/button.js";
import { nameForm } from "../ui/forms.js";
import { showNotice } from "../ui/notice.js";
import { topBar } from "../ui/top-bar.js";
import { follow } from "./following.js";
import { overview } from "./overview.js";
import { projector } from "./projector.js";
import { tickCountdowns, titleOf } from "./words.js";
import "./sheet.js";

/** @import { GameInfo } from "../lib/types.js" */
/** @import { Tournament } from "../client/types.js" */

/** @param {HTMLElement} root @param {string} code @param {AbortSignal} signal */
export function showTournament(root, code, signal) {
  const following = follow(code, changed, signal);
  const banner = linkBanner(following.retryNow, "The tournament is kept.");
  const mount = new URLSearchParams(location.search).has("projector") ? projector : overview;
  /** @type {{game: GameInfo, draw: (tournament: Tournament) => void} | undefined} */
  let shown;
  let loading = false;
  setTitle("Tournament");
  fill(root, topBar(null), el("main", { class: "loading felt", tabindex: -1 }, el("p", "Finding the tournament…")));
  signal.addEventListener("abort", banner.remove);
  unlockSound(signal);
  tickCountdowns(signal);

  function changed() {
    const { state, refusal, connected } = following;
    banner.set(connected || Boolean(refusal));
    if (refusal?.code === "no_such_tournament") {
      const advice = `There is no tournament ${code} here. Check the code, or ask for the link again.`;
      return void lookAmong("rooms", code, signal, () => showNotice(root, "No such tournament", advice, codeForm()));
    }
    if (refusal) return showNotice(root, "This tournament can’t be opened", refusal.message, refusal.code === "unauthorized" && nameForm("Sign in", reopen));
    if (!state) return;
    if (!shown) return void (loading || load(state));
    setTitle(titleOf(state, shown.game.title), Boolean(state.me?.room));
    shown.draw(state);
  }

  /** @param {Tournament} first */
  async function load(first) {
    loading = true;
    const game = await api(`games/${encodeURIComponent(first.settings.game)}`).catch((error) => {
      if (!signal.aborted) showNotice(root, "The tournament didn’t load", messageOf(error), button("Try again", reopen));
    });
    if (!game || signal.aborted) return;
    shown = { game, draw: mount(root, first, game, following, signal) };
    changed();
  }
}
