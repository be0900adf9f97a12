/** The bar above every page, and the switches that live in it. */
import { el, fill } from "../lib/dom.js";
import { SITE } from "../lib/site.js";
import { browserShelf } from "../lib/storage.js";
import { HOME, siteUrl } from "../lib/urls.js";
import { isMuted, setMuted } from "./attention.js";
import { icon, iconButton } from "./icons.js";

/** @param {import("../lib/dom.js").Child} place @param {import("../lib/dom.js").Child[]} controls */
export function topBar(place, ...controls) {
  const logo = el("img", { src: siteUrl("static/art/icon.svg"), alt: "", width: 30, height: 30 });
  return el(
    "header",
    { class: "top-bar" },
    el("a", { class: "brand", href: SITE.homeUrl ?? HOME.href, "aria-label": `${SITE.name} home` }, logo, el("span", SITE.name)),
    place,
    el("div", { class: "controls" }, ...controls),
  );
}

export function themeSwitch() {
  const page = document.documentElement.dataset;
  const flip = () => {
    const dark = page.theme ? page.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    page.theme = dark ? "light" : "dark";
    browserShelf.set("theme", page.theme);
  };
  return iconButton("theme", "Switch between light and dark", { onclick: flip });
}

export function soundSwitch() {
  const flip = () => {
    setMuted(!isMuted());
    draw();
  };
  const made = iconButton("sound", "Mute the turn sound", { onclick: flip });
  const draw = () => {
    made.setAttribute("aria-pressed", String(isMuted()));
    fill(made, icon(isMuted() ? "muted" : "sound"));
  };
  draw();
  return made;
}
