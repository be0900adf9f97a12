/** A player's name, and the link that takes them to another device. */
import { el } from "../lib/dom.js";
import { reopen } from "../lib/router.js";
import { identity } from "../net/identity.js";
import { button } from "../ui/button.js";
import { linkRow } from "../ui/clipboard.js";
import { openDialog } from "../ui/dialog.js";
import { nameForm } from "../ui/forms.js";
import { loopbackNote, qrCode } from "../ui/qr-code.js";
import { deviceLink } from "./device-link.js";

export function openProfile() {
  const me = identity();
  const move = () => {
    dialog.close();
    if (me) showDeviceLink(me);
  };
  const dialog = openDialog(
    "What should we call you?",
    nameForm("Save", reopen),
    me && button("Move to another device", move, { glyph: "device" }),
  );
}

/** @param {import("../net/identity.js").Identity} me */
function showDeviceLink(me) {
  const link = deviceLink(me);
  openDialog(
    "Move to another device",
    el("p", `Scan this there, or open the link, to carry on as ${me.name} with all your games. This device stays signed in.`),
    loopbackNote() ?? qrCode(link, "QR code that signs you in"),
    linkRow(link, "Your private link", "Link copied. Keep it to yourself."),
    el("p", { class: "soft" }, el("strong", "Keep it to yourself. "), "Anyone who has it can see your cards and play as you."),
  );
}
