/** A link that signs another device in, once. Its code rides in the fragment, which browsers never send. */
import { SITE } from "../lib/site.js";
import { HOME } from "../lib/urls.js";
import { ApiError, messageOf } from "../net/api.js";
import { toast } from "../ui/messages.js";
import { whenLoaded } from "../ui/on-demand.js";

const MARK = "#device=";
const SPENT = "That link is incomplete, used or expired. Make a new one on your other device.";

/** @param {string} code */
export const deviceLink = (code) => HOME.href + MARK + code;

/** If the address is such a link, wipes it before anything else, and then signs in by it. */
export async function acceptDeviceLink() {
  if (SITE.ownSignIn || !location.hash.startsWith(MARK)) return;
  const code = location.hash.slice(MARK.length);
  history.replaceState(null, "", location.pathname + location.search);
  await whenLoaded(import("./switching.js"), ({ switchByCode }) => switchByCode(code, explain).catch(explain));
}

/** @param {unknown} error */
function explain(error) {
  const spent = error instanceof ApiError && ["unauthorized", "bad_request"].includes(error.code);
  toast(spent ? SPENT : messageOf(error), "refusal");
}
