import { el } from "../lib/dom.js";
import { toast } from "./messages.js";

/** Copies a link, also on plain http, where `navigator.clipboard` does not exist. @param {string} link */
export async function copyLink(link) {
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(link).then(() => true, () => copyBySelection(link))
    : copyBySelection(link);
  toast(copied ? "Link copied. Send it to your friends." : `Copying is blocked here. The link is ${link}`);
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
