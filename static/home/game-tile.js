/** One game and the ways to its table. On a phone it is a row, which opens to show all but the first. */
import { showRules } from "../games/rules.js";
import { el } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { api } from "../net/api.js";
import { mustSignIn, signIn } from "../net/identity.js";
import { findOpponent, playBot, seatsWithBots } from "../room/quick-start.js";
import { levelPicker } from "../ui/bot-level.js";
import { button } from "../ui/button.js";
import { iconButton } from "../ui/icons.js";
import { complain } from "../ui/messages.js";
import { whenLoaded } from "../ui/on-demand.js";
import { cover } from "./cover.js";

/** @import { GameInfo } from "../lib/types.js" */

/** @param {GameInfo} game @param {number | null} players How many the visitor has asked for. @param {import("../net/offers.js").Offered} offered */
export function gameTile(game, players, offered) {
  const explain = () => api(`games/${encodeURIComponent(game.id)}`).then(showRules, complain);
  const setUp = () => mustSignIn() ? signIn().catch(complain) : whenLoaded(import("./new-room.js"), ({ openNewRoom }) => openNewRoom(game, players));
  const seats = players ?? seatsWithBots(game);
  const sociable = game.max_seats > 1;
  const play = button(["Play", "Play a bot"][seats - 1] ?? "Play bots", () => playBot(game, seats).catch(complain), { kind: "primary", glyph: seats > 1 ? "bot" : undefined });
  const more = el("button", { type: "button", class: "more", "aria-label": `More about ${game.title}`, "aria-expanded": false, onclick: toggle });
  const fewest = game.min_seats < game.max_seats ? `${game.min_seats}–` : "";
  const facts = [fewest + counted(game.max_seats, "player"), game.minutes && `${game.minutes}\u00a0min`].filter(Boolean).join(" · ");
  const tile = el(
    "article",
    { class: "game-tile panel", "aria-label": game.title },
    cover(game),
    el("header", el("h3", game.title), el("span", { class: "soft" }, facts)),
    more,
    el("p", { class: "soft" }, game.summary),
    iconButton("help", `How to play ${game.title}`, { onclick: explain }),
    el(
      "div",
      { class: "ways" },
      offered("request", game) && [el("div", { class: "with-level" }, play, seats > 1 && levelPicker(game)), button(sociable ? "Play with friends" : "Set up a game", setUp)],
      sociable && offered("match", game) && button(game.min_seats > 2 ? "Find players" : "Find an opponent", () => findOpponent(game).catch(complain)),
    ),
  );

  function toggle() {
    more.setAttribute("aria-expanded", String(tile.classList.toggle("open")));
    tile.scrollIntoView({ block: "nearest" });
  }

  return tile;
}
