/** The games that have an illustrated "how to play". Each is fetched when it is first opened. */

/** @type {Map<string, () => Promise<import("../ui/rules.js").Guide>>} */
export const GUIDES = new Map(
  Object.entries({
    "crazy-eights": () => import("./crazy-eights/guide.js"),
    duel: () => import("./duel/guide.js"),
    "gem-rush": () => import("./gem-rush/guide.js"),
    gems: () => import("./gems/guide.js"),
    "high-card": () => import("./high-card/guide.js"),
  }),
);
