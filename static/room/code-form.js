import { el } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { roomInText, roomUrl, tournamentInText, tournamentUrl } from "../lib/urls.js";
import { api, ApiError, isUnauthorized } from "../net/api.js";
import { chosenName, identity } from "../net/identity.js";
import { goAndSit } from "./arrival.js";
import { field, form } from "../ui/forms.js";

/** Goes to a room or a tournament by its code or a pasted link. */
export function codeForm() {
  const input = el("input", {
    required: true,
    placeholder: "Room code or link",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const submit = async () => {
    const tournament = tournamentInText(input.value);
    if (tournament) return navigate(tournamentUrl(tournament));
    const code = roomInText(input.value);
    if (!code) throw new Error("That is neither a room code nor an invite link.");
    // Asking first leaves a mistyped code here, where it can be put right.
    try {
      enter((await api(`rooms/${code}`, { token: identity()?.token })).room);
    } catch (error) {
      if (isUnauthorized(error)) return navigate(roomUrl(code));
      const unknown = error instanceof ApiError && error.code === "no_such_room";
      if (!unknown || !(await (await import("../net/other-kind.js")).isAmong("tournaments", code))) throw error;
      navigate(tournamentUrl(code));
    }
  };
  return form(submit, el("div", { class: "row joined" }, field("Invited to a game?", input), el("button", { class: "button" }, "Join")));
}

/** Someone with a name sits straight down; anyone else is asked for one there. @param {string} code */
export function enter(code) {
  if (chosenName()) goAndSit(code);
  else navigate(roomUrl(code));
}
