/** Arithmetic on gems, for showing prices. What may be played comes from the server's `legal`. */

/** @import {Card, Gems, Player} from "./types.js" */

export const COLORS = ["W", "B", "G", "R", "Y"];
export const WILD = "wild";
export const KINDS = [...COLORS, WILD];
export const GEM_LIMIT = 10;

/** The kinds that are present, in table order, with their counts. @param {Gems} gems @returns {[string, number][]} */
export function piles(gems) {
  return KINDS.flatMap((kind) => (gems[kind] > 0 ? [[kind, gems[kind]]] : []));
}

/** One colour for each gem. @param {Gems} gems */
export function singly(gems) {
  return piles(gems).flatMap(([kind, count]) => Array.from({ length: count }, () => kind));
}

/** @param {Gems} gems */
export function total(gems) {
  return piles(gems).reduce((sum, [, count]) => sum + count, 0);
}

/** @param {Gems} gems @param {Gems} more @returns {Gems} */
export function plus(gems, more) {
  return tally((kind) => (gems[kind] ?? 0) + (more[kind] ?? 0));
}

/** Never below zero. @param {Gems} gems @param {Gems} fewer @returns {Gems} */
export function minus(gems, fewer) {
  return tally((kind) => (gems[kind] ?? 0) - (fewer[kind] ?? 0));
}

/** @param {Gems} part @param {Gems} whole */
export function within(part, whole) {
  return total(minus(part, whole)) === 0;
}

/**
 * What a card costs a player: `price` after discounts, the colours that they `lack`, how many gems
 * `short` they are even with their wilds, and the `payment` that spends the fewest wilds.
 * @param {Card} card
 * @param {Pick<Player, "gems" | "discounts">} player
 */
export function quote(card, { gems, discounts }) {
  const price = minus(card.cost, discounts);
  const lack = minus(price, gems);
  const wilds = Math.min(total(lack), gems[WILD] ?? 0);
  return { price, lack, short: total(lack) - wilds, payment: plus(minus(price, lack), { [WILD]: wilds }) };
}

/** Quotes for cards bought in order, each discounting the next. @param {Card[]} cards @param {Player} player */
export function quoteInOrder(cards, { gems, discounts }) {
  return cards.map((card) => {
    const quoted = quote(card, { gems, discounts });
    gems = minus(gems, quoted.payment);
    discounts = plus(discounts, { [card.color]: 1 });
    return { card, ...quoted };
  });
}

/** @param {(kind: string) => number} count @returns {Gems} */
function tally(count) {
  return Object.fromEntries(KINDS.flatMap((kind) => (count(kind) > 0 ? [[kind, count(kind)]] : [])));
}
