/** A link as a QR code, and the warning for a link that no other device can open. */
import { el, svg } from "../lib/dom.js";
import { api } from "../net/api.js";

/** The blank margin, in modules, that scanners need. */
const QUIET_ZONE = 4;

/** Holds its place until the code comes, and leaves if it doesn't. @param {string} link @param {string} label */
export function qrCode(link, label) {
  const frame = el("div", { class: "qr-code" });
  api("qr", { body: { text: link } }).then(
    ({ rows }) => frame.append(drawing(rows, label)),
    () => frame.remove(),
  );
  return frame;
}

/** Black on white in both themes: many scanners cannot read the reverse. @param {string[]} rows @param {string} label */
function drawing(rows, label) {
  const size = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) => `M${index + QUIET_ZONE} ${y + QUIET_ZONE}h${length}v1h-${length}z`),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": label, "shape-rendering": "crispEdges" },
    svg("rect", { width: size, height: size, fill: "#fff" }),
    svg("path", { d: runs.join(""), fill: "#000" }),
  );
}

/** Null unless the page's address means "this computer". */
export function loopbackNote() {
  if (!/^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname)) return null;
  return el(
    "p",
    { class: "lan-note" },
    el("strong", "This link works only on this computer. "),
    "For other devices on your network, start the server with ",
    el("code", "cardhall serve --host 0.0.0.0"),
    " and open the address that it prints.",
  );
}
