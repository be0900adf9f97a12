/** The form that sets up a tournament. */
import { el, fill } from "../lib/dom.js";
import { randomId } from "../client/random.js";
import { navigate } from "../lib/router.js";
import { tournamentUrl } from "../lib/urls.js";
import { api } from "../net/api.js";
import { signIn } from "../net/identity.js";
import { seatsNear } from "../room/quick-start.js";
import { choice, timingFields } from "../tournament/timing.js";
import { FORMATS } from "../tournament/words.js";
import { openDialog } from "../ui/dialog.js";
import { checkField, field, form, nameInput, submitButton } from "../ui/forms.js";
import { optionsForm } from "./options-form.js";
import "../tournament/sheet.js";

/** @import { GameInfo } from "../lib/types.js" */

const TITLE_LENGTH = 80;
const PARTNERS = { fixed: "Fixed: they enter together", rotating: "Rotating: all enter alone" };

/** @param {GameInfo[]} games */
export function openNewTournament(games) {
  const [name, title] = [nameInput(), el("input", { maxlength: TITLE_LENGTH, placeholder: "Optional" })];
  const game = choice("Game", games, games[0], (each) => each.title);
  const format = choice("Format", /** @type {(keyof typeof FORMATS)[]} */ (["swiss", "round_robin"]), "swiss", (each) => FORMATS[each], "In a Swiss, those with like points meet. In a round robin, everyone meets everyone.");
  const cycles = choice("Everyone meets", [1, 2, 3, 4], 1, (count) => ["Once", "Twice"][count - 1] ?? `${count} times`);
  const partners = choice("Partners", /** @type {(keyof typeof PARTNERS)[]} */ (["fixed", "rotating"]), "fixed", (each) => PARTNERS[each]);
  const timing = timingFields();
  const [duplicate, openTables, late] = [false, false, true].map((checked) => el("input", { type: "checkbox", checked }));
  const openField = checkField("Let anyone watch them", openTables, "An entrant could then learn the deal from a faster table.");
  const [seatsPlace, optionsPlace] = [el("div"), el("div", { class: "stack" })];
  let own = fieldsOf(game.read());

  /** @param {GameInfo} chosen */
  function fieldsOf(chosen) {
    const sizes = Array.from({ length: chosen.max_seats - chosen.min_seats + 1 }, (_, extra) => chosen.min_seats + extra);
    const [seats, options] = [choice("Seats at a table", sizes, seatsNear(chosen.usual_seats ?? 2, chosen), String), optionsForm(chosen.options)];
    fill(seatsPlace, seats.element);
    fill(optionsPlace, options.fields);
    seatsPlace.hidden = sizes.length === 1;
    optionsPlace.hidden = !options.fields.length;
    return { chosen, seats, options };
  }

  function showWhatApplies() {
    if (own.chosen !== game.read()) own = fieldsOf(game.read());
    const teams = own.chosen.teams?.[own.seats.read()] ?? [];
    const sizes = new Set(teams.map((team) => teams.filter((other) => other === team).length));
    partners.element.hidden = sizes.size !== 1 || sizes.has(1);
    timing.rounds.element.hidden = format.read() !== "swiss";
    cycles.element.hidden = format.read() === "swiss";
    timing.clock.element.hidden = timing.pace_s.element.hidden = Boolean(own.chosen.realtime);
    openField.hidden = !duplicate.checked;
  }

  async function submit() {
    const choices = Object.entries({ ...timing, format, cycles, partners }).filter(([, { element }]) => !element.hidden);
    const body = {
      ...Object.fromEntries(choices.map(([setting, { read }]) => [setting, read()])),
      game: own.chosen.id,
      title: title.value,
      seats: own.seats.read(),
      options: own.options.values(),
      duplicate: duplicate.checked,
      open_tables: duplicate.checked && openTables.checked,
      late_entries: late.checked,
      id: randomId(),
    };
    const { token } = await signIn(name.value.trim());
    navigate(tournamentUrl((await api("tournaments", { token, body })).tournament));
  }

  const rarer = el(
    "details",
    { class: "folded" },
    el("summary", "More settings"),
    el(
      "div",
      { class: "stack" },
      [timing.pace_s, timing.pause_s, timing.arrive_s].map(({ element }) => element),
      checkField("Late entries", late, "People can join after the start."),
      checkField("Duplicate deals", duplicate, "Every table of a round gets the same cards, and is hidden until all have played."),
      openField,
      optionsPlace,
    ),
  );
  const content = form(submit, field("Your name", name), field("Title", title), game.element, seatsPlace, [partners, format, timing.rounds, cycles, timing.clock].map(({ element }) => element), rarer);
  content.addEventListener("change", showWhatApplies);
  // A browser cannot point at a bad value that is folded away.
  rarer.addEventListener("invalid", () => (rarer.open = true), true);
  showWhatApplies();
  content.append(el("footer", { class: "stack" }, content.querySelector(".problem"), submitButton("Make the tournament")));
  openDialog("New tournament", content).classList.add("new-room");
}
