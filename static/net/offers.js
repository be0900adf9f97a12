/** What a site that decides who may do what would refuse this player, so that the page does not offer it. */
import { SITE } from "../lib/site.js";
import { api } from "./api.js";
import { identity } from "./identity.js";

/** @typedef {(way: "request" | "match" | "play_on" | "tournament" | "upload", game?: {id: string}) => boolean} Offered */

/** With no answer everything is offered, and a refusal says why. @returns {Promise<Offered>} */
export async function fetchOffers() {
  const token = SITE.authorizes && identity()?.token;
  const offers = token && (await api("me/offers", { token }).catch(() => null));
  return (way, game) => !offers || (game ? offers.games[game.id]?.includes(way) : offers.uploads);
}
