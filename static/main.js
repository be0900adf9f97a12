/** Picks the page for the address. */
import { guardPresses } from "./lib/presses.js";
import { reopen, startRouter } from "./lib/router.js";
import { SITE } from "./lib/site.js";
import { pathInAddress, roomInAddress, roomUrl, siteUrl, tournamentInText } from "./lib/urls.js";
import { ApiError, messageOf } from "./net/api.js";
import { identity, onNewToken, recall } from "./net/identity.js";
import { codeForm } from "./room/code-form.js";
import { showRoom } from "./room/room.js";
import { button } from "./ui/button.js";
import { showNotice } from "./ui/notice.js";
import { addStylesheet } from "./ui/on-demand.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

/** What the server said, if it has banned this browser's player. */
let ban = "";
/** @type {Promise<unknown> | undefined} */
let homeStyles;

guardPresses();
if (SITE.ownSignIn) startInSite();
else start();

/** Nothing is drawn until the server has said who this is. */
async function startInSite() {
  try {
    const [{ followLogin }] = await Promise.all([import("./net/site-login.js"), recall()]);
    followLogin();
    startRouter(showPage);
  } catch (error) {
    const again = button("Try again", () => location.reload());
    showNotice(root, error instanceof ApiError && error.code === "banned" ? "You are banned" : "The page didn’t load", messageOf(error), again);
    addEventListener("online", () => location.reload());
  }
}

async function start() {
  const stored = identity();
  const recalled = recall().catch((error) => {
    if (error.code !== "banned") return null;
    ban = error.message;
    if (stored) reopen();
    return null;
  });
  // With nobody in storage, the cookie may still know who this is.
  if (!stored) await recalled;
  startRouter(showPage);
  onNewToken(reopen);
  const known = await recalled;
  if (stored && known && (known.token !== stored.token || known.player !== stored.player)) reopen();
}

/** @param {AbortSignal} signal */
function showPage(signal) {
  if (ban) return showNotice(root, "You are banned", ban);
  const tournament = pathInAddress().startsWith("t/") && tournamentInText(pathInAddress());
  if (tournament) return void showTournament(tournament, signal);
  const code = roomInAddress();
  // What was pasted along with the code is not passed on when the address is shared.
  if (code && pathInAddress() !== `r/${code}`) history.replaceState(null, "", roomUrl(code) + location.search + location.hash);
  if (!code && pathInAddress()) showNotice(root, "No such page", "There is nothing at this address. Check the link, or type the room’s code.", codeForm());
  else if (["replay", "review"].some((page) => new URLSearchParams(location.search).has(page))) showReplay(code, signal);
  else if (code) showRoom(root, code, signal, () => import("./tournament/fixture.js"));
  else showHome(signal);
}

/** Fetched on demand, as a guest who follows an invitation has no need of it. @param {AbortSignal} signal */
async function showHome(signal) {
  homeStyles ??= Promise.all(["css/home.css", "games/shown.css"].map((path) => addStylesheet(siteUrl(`static/${path}`))));
  const [page] = await Promise.all([import("./home/home.js"), homeStyles]).catch(() => [null]);
  if (signal.aborted) return;
  if (!page) return showUnreachable("The page didn’t load");
  const arrivedFromAnother = root.hasChildNodes();
  page.showHome(root, signal);
  if (arrivedFromAnother) root.querySelector("main")?.focus({ preventScroll: true });
}

/** @param {string | null} code @param {AbortSignal} signal */
async function showReplay(code, signal) {
  const page = await import("./viewer/page.js").catch(() => null);
  if (signal.aborted) return;
  if (page) return code ? page.showRoomReplay(root, code, signal) : page.showOpener(root, signal);
  showUnreachable("The viewer didn’t load");
}

/** @param {string} code @param {AbortSignal} signal */
async function showTournament(code, signal) {
  const page = await import("./tournament/page.js").catch(() => null);
  if (signal.aborted) return;
  if (page) return page.showTournament(root, code, signal);
  showUnreachable("The tournament didn’t load");
}

/** A module that failed to load is only fetched again by a fresh page. @param {string} title */
function showUnreachable(title) {
  showNotice(root, title, "The server can’t be reached.", button("Try again", () => location.reload()));
}
