/** The games, narrowed by how many will play and how long they have. */
import { el, fill } from "../lib/dom.js";
import { tabShelf } from "../lib/storage.js";
import { counted } from "../lib/words.js";
import { button } from "../ui/button.js";
import { gameTile } from "./game-tile.js";

/** @import { GameInfo } from "../lib/types.js" */

const PLAYERS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const MINUTES = [5, 10, 20, 30, 60];

/** @param {GameInfo} game @param {number} players Zero is any number. */
const seats = (game, players) => !players || (game.min_seats <= players && players <= game.max_seats);

/** @param {GameInfo} game @param {number} minutes Zero is any length. */
const endsWithin = (game, minutes) => !minutes || (game.minutes ?? Infinity) <= minutes;

/** @param {GameInfo[]} games @param {import("../net/offers.js").Offered} offered */
export function shelf(games, offered) {
  /** @param {typeof seats} fits @param {number[]} amounts */
  const ofUse = (fits, amounts) => amounts.filter((amount) => games.some((game) => fits(game, amount)));
  const players = filter("Players", ofUse(seats, PLAYERS), "Players: any", (count) => counted(count, "player"));
  const length = filter("Length", ofUse(endsWithin, MINUTES), "Length: any", (minutes) => `Up to ${minutes} min`);
  const list = el("div", { class: "games" });
  const count = el("span", { class: "visually-hidden", role: "status" });

  function draw() {
    const [wanted, minutes] = [Number(players.value), Number(length.value)];
    tabShelf.set("filter:Players", wanted);
    tabShelf.set("filter:Length", minutes);
    const fitting = games.filter((game) => seats(game, wanted) && endsWithin(game, minutes));
    const none = el("div", { class: "no-games panel stack" }, el("p", "No game here fits both."), button("Show all games", showAll));
    fill(list, fitting.length ? fitting.map((game) => gameTile(game, wanted || null, offered)) : none);
    fill(count, counted(fitting.length, "game"));
  }

  function showAll() {
    players.value = length.value = "0";
    draw();
    players.focus();
  }

  draw();
  const filters = el("div", { class: "filters", hidden: games.length < 2, onchange: draw }, players, length, count);
  const tip = el("p", { class: "tip soft" }, "Tap a game to play friends or strangers.");
  return el("section", { class: "shelf" }, el("h2", { class: "visually-hidden" }, "Games"), filters, tip, list);
}

/** It opens as this tab last left it. @param {string} name @param {number[]} amounts @param {string} any @param {(amount: number) => string} words */
function filter(name, amounts, any, words) {
  const chosen = tabShelf.get(`filter:${name}`);
  return el("select", { "aria-label": name }, [0, ...amounts].map((value) => el("option", { value, selected: value === chosen }, value ? words(value) : any)));
}
