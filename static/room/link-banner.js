import { el } from "../lib/dom.js";
import { button } from "../ui/button.js";
import { announce } from "../ui/messages.js";

/** A blip that heals sooner than this is not worth a flash on the screen. */
const GRACE_MS = 400;

/** Says so while the page has lost the server. @param {() => void} retry */
export function linkBanner(retry, comfort = "Your moves are kept.") {
  const banner = el(
    "section",
    { class: "reconnecting", "aria-label": "Connection", hidden: true },
    el("span", { class: "spinner" }),
    el("p", el("strong", "Reconnecting…"), el("small", comfort)),
    button("Retry", retry, { kind: "quiet" }),
  );
  let timer = 0;
  document.body.append(banner);

  function reveal() {
    banner.hidden = false;
    announce("Connection lost. Reconnecting.");
  }

  return {
    /** @param {boolean} connected */
    set(connected) {
      if (!connected) {
        timer ||= setTimeout(reveal, GRACE_MS);
        return;
      }
      clearTimeout(timer);
      timer = 0;
      if (!banner.hidden) announce("Connected again.");
      banner.hidden = true;
    },
    remove() {
      clearTimeout(timer);
      banner.remove();
    },
  };
}
