/** Follows a site's own login, which can change in another tab or page with no word to this one. */
import { HOME } from "../lib/urls.js";
import { recall } from "./identity.js";

const ASK_EVERY_MS = 15_000;
const LONGEST_VEIL_MS = 1500;

export function followLogin() {
  // `recall` loads the page afresh if the answer is someone else.
  const ask = () => recall().catch(() => null);
  /** A tab that was out of sight shows nothing until it knows who is looking now. @param {boolean} on */
  const veil = (on) => document.documentElement.classList.toggle("veiled", on);
  const unveil = () => veil(document.hidden);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return void veil(true);
    const timer = setTimeout(unveil, LONGEST_VEIL_MS);
    ask().then(() => {
      clearTimeout(timer);
      unveil();
    });
  });
  addEventListener("focus", ask);
  setInterval(() => document.hidden || ask(), ASK_EVERY_MS);
  // Back may bring this page out of the browser's cache, with the cards of whoever left it.
  addEventListener("pagehide", () => document.body.replaceChildren());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  // A tab that has just opened may be the first to know of a new login.
  const tabs = new BroadcastChannel(`cardhall:${HOME.pathname}`);
  tabs.onmessage = ask;
  tabs.postMessage("opened");
}
