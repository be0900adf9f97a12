/** Importing this waits for the stylesheet that the result screen and the viewer share. */
import { el } from "../lib/dom.js";

await new Promise((resolve, reject) => {
  const href = new URL("./replay.css", import.meta.url).href;
  document.head.append(el("link", { rel: "stylesheet", href, onload: resolve, onerror: reject }));
});
