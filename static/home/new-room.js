/** The two ways to make a room: at once against a bot, or set up for friends. */
import { el } from "../lib/dom.js";
import { randomId } from "../lib/random.js";
import { api } from "../net/api.js";
import { signIn } from "../net/identity.js";
import { goAndSit } from "../room/arrival.js";
import { openDialog } from "../ui/dialog.js";
import { checkField, field, form, nameInput, submitButton } from "../ui/forms.js";
import { optionsForm } from "./options-form.js";

/** @import { GameInfo } from "../lib/types.js" */

const USUAL_SEATS = 4;

/** @param {GameInfo} game */
export async function playBot(game) {
  const seats = seatsNear(2, game);
  goAndSit(await makeRoom({ game: game.id, seats }), { againstBots: true });
}

/** @param {GameInfo} game */
export function openNewRoom(game) {
  const name = nameInput();
  const seats = seatPicker(game);
  const listed = el("input", { type: "checkbox" });
  const options = optionsForm(game.options);
  const submit = async () => {
    const settings = { game: game.id, seats: seats.read(), public: listed.checked, options: options.values() };
    goAndSit(await makeRoom(settings, name.value.trim()));
  };
  openDialog(
    `New ${game.title} room`,
    form(
      submit,
      field("Your name", name),
      seats.element,
      options.fields,
      checkField("Public table", listed, "Listed on the home page, for anyone to join."),
      submitButton("Make the room"),
    ),
  );
}

/** @param {object} settings @param {string} [name] @returns {Promise<string>} The room's code. */
async function makeRoom(settings, name) {
  const { token } = await signIn(name);
  return (await api("rooms", { token, body: { ...settings, id: randomId() } })).room;
}

/** @param {number} wanted @param {GameInfo} game */
const seatsNear = (wanted, game) => Math.min(game.max_seats, Math.max(game.min_seats, wanted));

/** @param {GameInfo} game */
function seatPicker(game) {
  const radios = Array.from({ length: game.max_seats - game.min_seats + 1 }, (_, extra) => {
    const value = game.min_seats + extra;
    return el("input", { type: "radio", name: "seats", value, checked: value === seatsNear(USUAL_SEATS, game) });
  });
  const element = el(
    "fieldset",
    { class: "field" },
    el("legend", "Seats"),
    el("div", { class: "segments" }, radios.map((radio) => el("label", radio, el("span", radio.value)))),
    radios.length > 1 && el("small", "You can start with fewer, or fill seats with bots."),
  );
  return { element, read: () => Number(radios.find((radio) => radio.checked)?.value) };
}
