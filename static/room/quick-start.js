/** Ways to a table that need no form: against a bot, or against whoever else is looking. */
import { randomId } from "../client/random.js";
import { api } from "../net/api.js";
import { chosenName, mustSignIn, signIn } from "../net/identity.js";
import { goAndSit, seekMatch } from "./arrival.js";
import { botLevel } from "../ui/bot-level.js";
import { openDialog } from "../ui/dialog.js";
import { nameForm } from "../ui/forms.js";

/** @import { GameInfo } from "../lib/types.js" */

/** @param {GameInfo} game */
export const seatsWithBots = (game) => seatsNear(game.usual_seats ?? 2, game);

/** @param {GameInfo} game */
export async function playBot(game, seats = seatsWithBots(game)) {
  goAndSit(await makeRoom({ game: game.id, seats }), { bots: botLevel(game) });
}

/** @param {GameInfo} game */
export async function findOpponent(game) {
  const seek = () => seekMatch(game.id, seatsNear(2, game));
  if (chosenName() || mustSignIn()) await seek();
  else openDialog("What should your opponent call you?", nameForm("Find an opponent", seek));
}

/** @param {object} settings @param {string} [name] @returns {Promise<string>} The room's code. */
export async function makeRoom(settings, name) {
  const { token } = await signIn(name);
  return (await api("rooms", { token, body: { ...settings, id: randomId() } })).room;
}

/** @param {number} wanted @param {GameInfo} game */
export const seatsNear = (wanted, game) => Math.min(game.max_seats, Math.max(game.min_seats, wanted));
