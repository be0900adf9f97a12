/** Moves between pages without a load, which also keeps the browser's permission to play sound. */
import { HOME } from "./urls.js";

/** @type {(signal: AbortSignal) => void} */
let show;
let current = new AbortController();

/** @param {typeof show} showPage Draws the page for the address; the signal aborts when it is left. */
export function startRouter(showPage) {
  show = showPage;
  addEventListener("popstate", reopen);
  addEventListener("click", followLink);
  show(current.signal);
}

/** @param {string} url @param {unknown} [state] */
export function navigate(url, state = null) {
  if (url !== location.href) history.pushState(state, "", url);
  reopen();
}

/** Draws the current address afresh, as after a change of identity. */
export function reopen() {
  current.abort();
  current = new AbortController();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  show(current.signal);
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

/** @param {MouseEvent} click */
function followLink(click) {
  const link = click.target instanceof Element ? click.target.closest("a") : null;
  if (!link || click.defaultPrevented || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
  const [page] = link.href.split(/[?#]/);
  if (page !== HOME.href && !["r/", "t/"].some((kind) => page.startsWith(HOME.href + kind))) return;
  click.preventDefault();
  navigate(link.href);
}
