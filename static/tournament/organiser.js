/** What the organiser can do. */
import { el } from "../lib/dom.js";
import { randomId } from "../client/random.js";
import { counted, listedBriefly } from "../lib/words.js";
import { botLevel, levelPicker } from "../ui/bot-level.js";
import { button } from "../ui/button.js";
import { confirmThen, openDialog } from "../ui/dialog.js";
import { form, submitButton } from "../ui/forms.js";
import { iconButton } from "../ui/icons.js";
import { complain } from "../ui/messages.js";
import { may } from "./reading.js";
import { timingFields } from "./timing.js";

/** @import { GameInfo } from "../lib/types.js" */
/** @import { Following } from "./following.js" */
/** @import { Standing, Tournament } from "../client/types.js" */

/** @param {Tournament} tournament @param {GameInfo} game @param {Following} following */
export function organiserPanel(tournament, game, following) {
  if (!may(tournament, "cancel")) return null;
  const { standings, round, settings } = tournament;
  const missing = tournament.fewest_entrants - standings.filter(({ status }) => status === "active").length;
  const single = standings.filter(({ status }) => status === "needs_partner").map(({ name }) => name);
  /** @param {object} command */
  const send = (command) => following.send(command).catch(complain);
  /** @param {string} type @param {string} label @param {string} text @param {object} [fields] */
  const grave = (type, label, text, fields) => may(tournament, type) && button(label, () => confirmThen({ title: `${label}?`, text, yes: label }, () => send({ type, ...fields })), { key: type });
  const start = () => {
    if (!single.length) return send({ type: "start" });
    return confirmThen({ title: `Start without ${listedBriefly(single)}?`, text: "They are not paired until they have a partner.", yes: "Start" }, () => send({ type: "start" }));
  };
  const fixed = settings.partners === "fixed";
  return el(
    "section",
    { class: "organiser panel stack", "aria-label": "Organiser", "data-key": "organiser" },
    el("h2", "You organise"),
    may(tournament, "start") && [
      button("Start the tournament", start, { kind: "primary", glyph: "play", disabled: missing > 0 }),
      missing > 0 && el("p", { class: "soft" }, `It needs ${counted(missing, fixed ? "more team" : "more entrant")}.`),
    ],
    may(tournament, "add_bot") &&
      el("div", { class: "with-level", "data-key": "bots" }, button(fixed ? "Add a team of bots" : "Add a bot", () => send({ type: "add_bot", level: botLevel(game), id: randomId() }), { glyph: "bot" }), levelPicker(game)),
    el(
      "div",
      { class: "row even", "data-key": "more" },
      may(tournament, "change") && button("Change settings", () => openSettings(tournament, following)),
      grave("end_round", `End round ${round} now`, "Its unfinished games are scored as they stand.", { round }),
      grave("finish", "Finish early", "The round in play is played out, and no more are paired."),
      grave("cancel", "Cancel the tournament", "Games in play are called off, and nobody wins. This cannot be undone."),
    ),
  );
}

/** The buttons on an entrant's row. @param {Tournament} tournament @param {Standing} standing @param {GameInfo} game @param {Following} following */
export function entrantButtons(tournament, { entrant, name, status }, game, following) {
  const question = { title: `Remove ${name}?`, text: "They forfeit any game in play, and cannot join again. Their results stand.", yes: "Remove" };
  const partner = () => following.send({ type: "add_bot", level: botLevel(game), partner_of: entrant }).catch(complain);
  const remove = () => confirmThen(question, () => following.send({ type: "remove", entrant }).catch(complain));
  return [
    status === "needs_partner" && may(tournament, "add_bot") && iconButton("bot", `Give ${name} a bot as partner`, { onclick: partner, "data-key": "partner" }),
    status !== "removed" && iconButton("close", `Remove ${name}`, { onclick: remove, "data-key": "remove" }),
  ];
}

/** @param {Tournament} tournament @param {Following} following */
function openSettings({ settings, status, round, rounds }, following) {
  const fields = timingFields({ ...settings, rounds: status === "open" ? settings.rounds : rounds }, round);
  fields.rounds.element.hidden = settings.format !== "swiss";
  fields.clock.element.hidden = fields.pace_s.element.hidden = !settings.clock;
  const save = async () => {
    const changes = Object.entries(fields).flatMap(([name, { changed, read }]) => (changed() ? [[name, read()]] : []));
    if (changes.length) await following.send({ type: "change", ...Object.fromEntries(changes) });
    dialog.close();
  };
  const dialog = openDialog("Change settings", form(save, Object.values(fields).map(({ element }) => element), submitButton("Save")));
}
