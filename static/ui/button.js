import { el } from "../lib/dom.js";
import { icon } from "./icons.js";

/**
 * A button that ignores further presses until its action has finished, so a double click acts once.
 * @param {string} label
 * @param {() => unknown} action
 * @param {{kind?: string, glyph?: import("./icons.js").IconName, key?: string, name?: string, disabled?: boolean}} [look]
 *   `key` keeps the focus across a redraw; `name` is a fuller label for screen readers.
 */
export function button(label, action, { kind, glyph, name, key = name ?? label, disabled } = {}) {
  const made = el(
    "button",
    { type: "button", class: ["button", kind], dataset: { key }, "aria-label": name, disabled },
    glyph && icon(glyph),
    label,
  );
  made.addEventListener("click", () => whileBusy(made, action));
  return made;
}

/** Runs an action unless the control is still busy with the last one. @param {Element} control @param {() => unknown} action */
export async function whileBusy(control, action) {
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    await action();
  } finally {
    control.removeAttribute("aria-busy");
  }
}
