/** The viewer's own part: joining, where they stand, and withdrawing. */
import { el, fill } from "../lib/dom.js";
import { tabShelf } from "../lib/storage.js";
import { roomUrl } from "../lib/urls.js";
import { mustSignIn, signIn } from "../net/identity.js";
import { button } from "../ui/button.js";
import { confirmThen } from "../ui/dialog.js";
import { field, form, nameInput, signInLink, submitButton } from "../ui/forms.js";
import { complain } from "../ui/messages.js";
import { isOver, may, takesEntries } from "./reading.js";
import { ordinal, pointsInWords, prospectOf } from "./words.js";

/** @import { Following } from "./following.js" */
/** @import { Tournament } from "../client/types.js" */

const WORD_LENGTH = 40;

/** The form is made once, so that someone else's arrival never wipes a half-typed name. @param {Tournament} first @param {Following} following */
export function entryPanel(first, following) {
  const wordKey = `team:${first.tournament}`;
  const [name, word] = [nameInput(), el("input", { maxlength: WORD_LENGTH, autocomplete: "off", autocapitalize: "off" })];
  // Most visitors come to look, and a phone's keyboard would cover the page.
  name.autofocus = false;
  const join = async () => {
    await signIn(name.value.trim());
    tabShelf.set(wordKey, word.value.trim());
    await following.send({ type: "join", team: word.value.trim() || undefined });
  };
  const hint = "Agree on a word with your partner, and both type it. Leave it empty to play with the next who comes alone.";
  const fields = [field("Your name", name), first.settings.partners === "fixed" && field("Team word", word, hint)];
  const door = mustSignIn() ? signInLink() : form(join, fields, submitButton("Join the tournament"));
  const [heading, body] = [el("h2"), el("div", { class: "stack", "data-keep": true })];
  const element = el("section", { class: "entry panel stack", "aria-label": "Your entry" }, heading, body, door);

  /** @param {Tournament} tournament */
  function withdraw({ me, status }) {
    const send = () => following.send({ type: "withdraw" }).catch(complain);
    const pair = first.settings.partners === "fixed" && me?.standing?.status === "active";
    if (status === "open" && !pair) return send();
    const text = [me?.room && "You forfeit the game in play.", pair && "Your partner is withdrawn with you.", "You can join again while the tournament lasts."];
    return confirmThen({ title: "Withdraw?", text: text.filter(Boolean).join(" "), yes: "Withdraw" }, send);
  }

  /** @param {Tournament} tournament */
  function update(tournament) {
    const { me, status } = tournament;
    const own = me?.standing;
    door.hidden = Boolean(own) || !takesEntries(tournament) || Boolean(me && !may(tournament, "join"));
    element.hidden = door.hidden && !own && isOver(tournament);
    element.classList.toggle("late", !own && status !== "open");
    element.classList.toggle("called", Boolean(me?.room));
    if (!own) {
      heading.textContent = door.hidden ? "You are watching" : status === "open" ? "Play in it" : "Join late";
      const closed = takesEntries(tournament) ? "You can’t enter this tournament." : "This tournament takes no more entries.";
      body.hidden = !door.hidden && status === "open";
      return fill(body, el("p", { class: "soft" }, door.hidden ? closed : "You play from the next round."));
    }
    body.hidden = false;
    fill(heading, el("bdi", own.name), own.games > 0 && status === "running" && el("small", `${ordinal(own.rank)}, with ${pointsInWords(own.points)}`));
    const agreed = own.status === "needs_partner" && !isOver(tournament) && tabShelf.get(wordKey);
    fill(
      body,
      el("p", { role: "status" }, prospectOf(tournament, own), agreed && [" Your partner joins with the team word ", el("strong", agreed), "."]),
      el(
        "div",
        { class: "row" },
        me.room && el("a", { class: "button primary", href: roomUrl(me.room) }, "Go to your table"),
        may(tournament, "join") && button("Join again", () => following.send({ type: "join" }).catch(complain), { kind: "primary" }),
        may(tournament, "withdraw") && button("Withdraw", () => withdraw(tournament), { glyph: "leave" }),
      ),
    );
  }

  return { element, update };
}
