/** A player's name, their other devices, and the erasing of their name and chat. */
import { el } from "../lib/dom.js";
import { reopen } from "../lib/router.js";
import { SITE } from "../lib/site.js";
import { api } from "../net/api.js";
import { erase, identity, signOutOthers } from "../net/identity.js";
import { button } from "../ui/button.js";
import { linkRow } from "../ui/clipboard.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { nameForm } from "../ui/forms.js";
import { complain, toast } from "../ui/messages.js";
import { loopbackNote, qrCode } from "../ui/qr-code.js";
import { deviceLink } from "./device-link.js";
import { askForRecoveryCode, offerRecoveryCode } from "./recovery.js";

export function openProfile() {
  const me = identity();
  /** @param {() => unknown} next */
  const instead = (next) => () => {
    dialog.close();
    next();
  };
  const devices = [
    me && [
      button("Move to another device", instead(() => showDeviceLink(me).catch(complain)), { glyph: "device" }),
      button("Sign out other devices", instead(askToSignOut), { glyph: "leave" }),
      button("Get a recovery code", instead(offerRecoveryCode), { glyph: "plus" }),
    ],
    button("Use a recovery code", instead(askForRecoveryCode), { glyph: "undo" }),
  ];
  const erasing = me && button("Erase my name and chat", instead(askToErase), { glyph: "warning" });
  const dialog = SITE.ownSignIn
    ? openDialog(`Signed in as ${me?.name}`, el("p", { class: "soft" }, `${SITE.name} looks after your name and your sign-in.`), erasing)
    : openDialog("What should we call you?", nameForm("Save", reopen), devices, erasing);
}

/** @param {import("../net/identity.js").Identity} me */
async function showDeviceLink(me) {
  const { code, expires_s } = await api("me/device-link", { method: "POST", token: me.token });
  const link = deviceLink(code);
  openDialog(
    "Move to another device",
    el("p", `Scan this there, or open the link, to carry on as ${me.name} with all your games. This device stays signed in.`),
    loopbackNote() ?? qrCode(link, "QR code that signs you in"),
    linkRow(link, "Your private link", "Link copied. Keep it to yourself."),
    el(
      "p",
      { class: "soft" },
      el("strong", "Keep it to yourself. "),
      `It works once, within ${expires_s / 60} minutes, and whoever opens it can see your cards and play as you.`,
    ),
  );
}

function askToErase() {
  const text =
    "You become “Anonymous” in all your games, replays and ratings, and everything you have said in chat is deleted. " +
    "You keep your seats. This cannot be undone, and does not reach copies that others have already saved.";
  confirmThen({ title: "Erase your name and chat?", text, yes: "Erase them" }, async () => {
    await erase().then(() => {
      reopen();
      toast("Your name and chat are being erased. Older games may take a little while.");
    }, complain);
  });
}

function askToSignOut() {
  const text = "Only this browser stays signed in. Your device link and your recovery code stop working too.";
  confirmThen({ title: "Sign out other devices?", text, yes: "Sign them out" }, () =>
    signOutOthers()
      .finally(reopen)
      .then(() => toast("Your other devices are signed out. Get a new recovery code if you had one."), complain),
  );
}
