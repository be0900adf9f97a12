/** Lists what a folder's CSS, scripts and markup use that iOS 16.0 lacks: `node scripts/compat/check.js static` */
import { readFileSync, readdirSync } from "node:fs";
import { relative, resolve } from "node:path";
import { readCss } from "./css.js";
import { lacks } from "./data.js";
import { readHtml } from "./html.js";
import { readScripts } from "./js.js";

/** What the page works without, and why. @type {Record<string, string>} */
const DISPENSABLE = {
  "api.Document.exitFullscreen": "It is called only in full screen.",
  "api.Document.fullscreenElement": "Undefined means not in full screen.",
  "api.Element.requestFullscreen": "The projector view fills the window instead.",
  "api.Navigator.wakeLock": "The projector view lets the screen sleep.",
  "api.WakeLock": "It is reached only through `navigator.wakeLock`.",
  "api.WakeLockSentinel": "It is reached only through `navigator.wakeLock`.",
  "css.properties.cursor": "A finger has no cursor.",
  "css.properties.forced-color-adjust": "iOS has no forced colours.",
  "css.properties.scrollbar-width": "The scrollbars of iOS are thin already.",
  "css.selectors.-moz-progress-bar": "It is Firefox's twin of a -webkit- rule.",
  "html.elements.dialog.closedby": "A tap outside does nothing, but every dialog has a Close button.",
  "html.global_attributes.autofocus": "The player taps the field.",
};

/** A feature's parts, such as a property's values, go with it. @param {string} feature */
const dispensable = (feature) => Object.keys(DISPENSABLE).some((each) => `${feature}.`.startsWith(`${each}.`));

/** @type {Set<string>} */
const faults = new Set();

/** @param {string} file @returns {import("./data.js").Report} */
function reportFor(file) {
  return (line, ...features) => {
    for (const feature of features.filter((each) => lacks(each) && !dispensable(each))) {
      faults.add(`${relative(".", file)}:${line}: iOS 16.0 lacks ${feature}`);
    }
  };
}

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => resolve(folder, name));
for (const file of files) {
  if (file.endsWith(".css")) readCss(readFileSync(file, "utf8"), reportFor(file));
  if (file.endsWith(".html")) readHtml(readFileSync(file, "utf8"), reportFor(file));
}
readScripts(files.filter((file) => file.endsWith(".js")), reportFor);
for (const fault of faults) console.log(fault);
process.exitCode = faults.size ? 1 : 0;
