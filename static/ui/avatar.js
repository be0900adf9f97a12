import { el } from "../lib/dom.js";
import { icon } from "./icons.js";

const HUES = [12, 205, 140, 285, 40, 330, 175, 245];

/** @param {{name: string, bot?: boolean}} sitter @param {number} seat */
export function avatar({ name, bot }, seat) {
  const look = { class: "avatar", "aria-hidden": true, style: { "--hue": HUES[seat % HUES.length] } };
  return el("span", look, bot ? icon("bot") : [...name][0]?.toUpperCase());
}
