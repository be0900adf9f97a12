import { el, fill } from "../lib/dom.js";
import { HOME, siteUrl } from "../lib/urls.js";
import { setTitle } from "./attention.js";
import { announce } from "./messages.js";
import { themeSwitch, topBar } from "./top-bar.js";

/**
 * A whole page that says why there is nothing to show, and what to do about it.
 * @param {HTMLElement} root @param {string} title @param {string} text
 * @param {import("../lib/dom.js").Child[]} ways
 */
export function showNotice(root, title, text, ...ways) {
  setTitle(title);
  announce(title);
  fill(
    root,
    topBar(null, themeSwitch()),
    el(
      "main",
      { class: "notice panel stack", tabindex: -1 },
      el("img", { src: siteUrl("static/art/fan.svg"), alt: "", width: 192, height: 120 }),
      el("h1", title),
      el("p", { class: "soft" }, text),
      ...ways,
      el("a", { class: "button quiet", href: HOME.href }, "Back to the games"),
    ),
  );
}
