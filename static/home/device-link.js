/** A link that signs another device in. The token rides in the fragment, which browsers never send. */
import { reopen } from "../lib/router.js";
import { HOME } from "../lib/urls.js";
import { api, isUnauthorized, messageOf } from "../net/api.js";
import { identity, keep } from "../net/identity.js";
import { confirmThen } from "../ui/dialog.js";
import { toast } from "../ui/messages.js";

const MARK = "#device=";
const UNKNOWN = "This server doesn’t know the player in that link. Copy the whole link again.";

/** @param {import("../net/identity.js").Identity} me */
export const deviceLink = ({ token }) => HOME.href + MARK + token;

/** If the address is such a link, wipes it before anything else, and then signs in by it. */
export async function acceptDeviceLink() {
  if (!location.hash.startsWith(MARK)) return;
  const token = location.hash.slice(MARK.length);
  history.replaceState(null, "", location.pathname + location.search);
  if (!/^[!-~]+$/.test(token)) return toast(UNKNOWN, "refusal");
  try {
    offer({ ...(await api("me", { token })), token });
  } catch (error) {
    toast(isUnauthorized(error) ? UNKNOWN : messageOf(error), "refusal");
  }
}

/** @param {import("../net/identity.js").Identity} incoming */
function offer(incoming) {
  const become = () => {
    keep(incoming);
    reopen();
    toast(`You are ${incoming.name} on this device now.`);
  };
  const present = identity();
  if (!present || present.player === incoming.player) return become();
  const text = `This browser already plays as ${present.name}. If you switch, it loses that player’s seats and games.`;
  confirmThen({ title: `Switch to ${incoming.name}?`, text, yes: "Switch" }, become);
}
