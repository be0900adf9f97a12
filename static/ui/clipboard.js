import { el } from "../lib/dom.js";
import { button } from "./button.js";
import { toast } from "./messages.js";

/** A link to read, select or copy. @param {string} link @param {string} label @param {string} [done] What to say once it is copied. */
export function linkRow(link, label, done) {
  const address = el("input", { readonly: true, value: link, "aria-label": label });
  address.addEventListener("focus", () => address.select());
  return el("div", { class: "row joined" }, address, button("Copy link", () => copyLink(link, done), { kind: "primary", glyph: "copy" }));
}

/** Copies a link, also on plain http, where `navigator.clipboard` does not exist. @param {string} link @param {string} [done] */
export async function copyLink(link, done = "Link copied. Send it to your friends.") {
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(link).then(() => true, () => copyBySelection(link))
    : copyBySelection(link);
  toast(copied ? done : `Copying is blocked here. The link is ${link}`);
}

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const holder = el("input", { class: "visually-hidden", readonly: true, value: text });
  // Next to the pressed button it is neither behind a dialog nor a scroll away.
  (focused?.closest("dialog, main") ?? document.body).append(holder);
  holder.focus({ preventScroll: true });
  holder.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  holder.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}
