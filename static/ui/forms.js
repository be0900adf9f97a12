/** Forms that show why they failed, and keep what was typed. */
import { el } from "../lib/dom.js";
import { signInAddress, SITE } from "../lib/site.js";
import { messageOf } from "../net/api.js";
import { chosenName, mustSignIn, signIn } from "../net/identity.js";
import { whileBusy } from "./button.js";

const NAME_LENGTH = 40;

/** @param {() => unknown} submit @param {import("../lib/dom.js").Child[]} content */
export function form(submit, ...content) {
  const problem = el("p", { class: "problem", role: "alert" });
  const made = el("form", { class: "stack" }, ...content, problem);
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    whileBusy(made, submit).catch((error) => (problem.textContent = messageOf(error)));
  });
  return made;
}

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  return el("label", { class: "field", hidden: control.matches("[type=hidden]") }, el("span", label), control, hint && el("small", hint));
}

/** @param {string} label @param {HTMLInputElement} checkbox @param {string} [hint] */
export function checkField(label, checkbox, hint) {
  return el("label", { class: "check" }, checkbox, el("span", label, hint && el("small", hint)));
}

/** @param {string} label */
export const submitButton = (label) => el("button", { class: "button primary" }, label);

/** Hidden where the name comes from the site’s own sign-in. */
export function nameInput() {
  const value = chosenName();
  if (SITE.ownSignIn) return el("input", { type: "hidden", value });
  return el("input", { value, required: true, maxlength: NAME_LENGTH, autocomplete: "nickname", autofocus: !value });
}

/** Asks for a name, signs in under it, and goes on. @param {string} label @param {() => unknown} then */
export function nameForm(label, then) {
  if (mustSignIn()) return signInLink();
  const name = nameInput();
  return form(() => signIn(name.value.trim()).then(then), field("Your name", name), submitButton(label));
}

/** For a visitor whom the site has not signed in. Without an address to go to, it can only say so. */
export function signInLink(kind = "primary") {
  const href = signInAddress();
  return href ? el("a", { class: ["button", kind], href }, "Sign in") : el("p", `Sign in to ${SITE.name} to play.`);
}
