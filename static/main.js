/** Picks the page for the address. */
import { showHome } from "./home/home.js";
import { startRouter } from "./lib/router.js";
import { roomInAddress } from "./lib/urls.js";
import { showRoom } from "./room/room.js";

const root = /** @type {HTMLElement} */ (document.getElementById("page"));

startRouter((signal) => {
  const code = roomInAddress();
  if (code) showRoom(root, code, signal);
  else showHome(root, signal);
});
