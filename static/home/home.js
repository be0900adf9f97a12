/** The home page: the games, and the tables where they are being played. */
import { el, fill } from "../lib/dom.js";
import { navigate, reopen } from "../lib/router.js";
import { signInAddress, SITE } from "../lib/site.js";
import { siteUrl } from "../lib/urls.js";
import { api, messageOf } from "../net/api.js";
import { chosenName, forget, identity, mustSignIn, recall } from "../net/identity.js";
import { fetchOffers } from "../net/offers.js";
import { setTitle } from "../ui/attention.js";
import { button } from "../ui/button.js";
import { signInLink } from "../ui/forms.js";
import { toast } from "../ui/messages.js";
import { whenLoaded } from "../ui/on-demand.js";
import { themeSwitch, topBar } from "../ui/top-bar.js";
import { codeForm } from "../room/code-form.js";
import { acceptDeviceLink } from "./device-link.js";
import { roomList } from "./room-list.js";
import { shelf } from "./shelf.js";

/** @import { GameInfo } from "../lib/types.js" */
/** @import { Offered } from "../net/offers.js" */

/** @param {HTMLElement} root @param {AbortSignal} signal */
export async function showHome(root, signal) {
  acceptDeviceLink();
  addEventListener("hashchange", acceptDeviceLink, { signal });
  const ratings = new URLSearchParams(location.search).has("ratings");
  const hall = el("div", { class: !ratings && "hall" });
  const profile = () => whenLoaded(import("./profile.js"), ({ openProfile }) => openProfile());
  const who = mustSignIn() ? signInAddress() && signInLink("quiet who") : button(chosenName() || "Pick a name", profile, { kind: "quiet who", glyph: "person" });
  setTitle();
  fill(
    root,
    topBar(null, who, themeSwitch()),
    el("main", { tabindex: -1 }, !ratings && hero(), hall),
  );
  try {
    /** @type {[{games: GameInfo[]}, Offered]} */
    const [{ games }, offered] = await Promise.all([api("games"), fetchOffers()]);
    if (signal.aborted) return;
    if (ratings) return await whenLoaded(import("./leaderboard.js"), ({ leaderboard }) => signal.aborted || fill(hall, leaderboard(games)));
    const [going, invited, finished] = myRooms(games, signal);
    const playable = games.filter((game) => offered("request", game) || offered("match", game));
    fill(
      hall,
      playable.length ? shelf(playable, offered) : noGames(),
      el("div", { class: "tables" }, going, invited, myTournaments(games), openTables(games, offered, signal), finished, elsewhere(games, offered)),
    );
  } catch (error) {
    fill(hall, el("div", { class: "notice panel stack" }, el("p", messageOf(error)), button("Try again", reopen)));
  }
}

function hero() {
  return el(
    "section",
    { class: "hero felt" },
    el(
      "div",
      { class: "stack" },
      el("h1", "Pull up a chair."),
      el("p", "Card games with friends, one link away.", !SITE.ownSignIn && " No account, nothing to install."),
      codeForm(),
    ),
    el("img", { src: siteUrl("static/art/fan.svg"), alt: "", width: 400, height: 250 }),
  );
}

/** @param {GameInfo[]} games */
function myTournaments(games) {
  const me = identity();
  if (!me) return null;
  const section = el("section", { class: "room-list panel", "aria-label": "Your tournaments", hidden: true });
  api("me/tournaments", { token: me.token }).then(
    (page) => page.tournaments.length && whenLoaded(import("./tournament-list.js"), ({ listTournaments }) => listTournaments(section, page, games)),
    () => null,
  );
  return section;
}

function noGames() {
  const home = SITE.homeUrl && el("a", { class: "button primary", href: SITE.homeUrl }, `Back to ${SITE.name}`);
  return el("section", { class: "no-games panel stack" }, el("p", "This site sets up your games for you. They are listed here once you have a seat."), home);
}

/** @param {GameInfo[]} games @param {Offered} offered */
function elsewhere(games, offered) {
  const holdable = games.filter((game) => offered("tournament", game));
  return el(
    "div",
    { class: "row even" },
    holdable.length > 0 && button("Hold a tournament", () => whenLoaded(import("./new-tournament.js"), ({ openNewTournament }) => openNewTournament(holdable)), { glyph: "flag" }),
    button("Leaderboard", () => navigate(siteUrl("?ratings")), { glyph: "crown" }),
    offered("upload") && el("a", { class: "button", href: siteUrl("?replay") }, "Open a game’s record"),
    !SITE.ownSignIn && recovery(),
  );
}

function recovery() {
  return identity()
    ? button("Keep your games safe", () => whenLoaded(import("./recovery.js"), ({ offerRecoveryCode }) => offerRecoveryCode()))
    : button("Played here before?", () => whenLoaded(import("./recovery.js"), ({ askForRecoveryCode }) => askForRecoveryCode()));
}

/** @param {GameInfo[]} games @param {AbortSignal} signal */
function myRooms(games, signal) {
  const me = identity();
  if (!me) return [];
  const unauthorized = () => {
    if (SITE.ownSignIn) return void recall().catch(() => null);
    forget(me);
    reopen();
    toast("This browser was signed out, or the server no longer knows you, so you start afresh.");
  };
  const mine = { token: me.token, unauthorized };
  return [
    roomList({ ...mine, path: "me/rooms?only=unfinished", title: "Your games", urgent: true }, games, me.player, signal),
    roomList({ ...mine, path: "me/rooms?only=invited", title: "Invitations", invitations: true }, games, me.player, signal),
    roomList({ ...mine, path: "me/rooms?only=finished", title: "Finished games" }, games, me.player, signal),
  ];
}

/** @param {GameInfo[]} games @param {Offered} offered @param {AbortSignal} signal */
function openTables(games, offered, signal) {
  /** @param {import("../lib/types.js").RoomSummary} room */
  const wanted = (room) => room.seats.some(Boolean);
  const empty = `No public tables right now.${games.some((game) => offered("request", game)) ? " Make one, and it shows up here." : ""}`;
  return roomList({ title: "Open tables", path: "rooms?only=unfinished", token: identity()?.token, empty, wanted }, games, identity()?.player, signal);
}
