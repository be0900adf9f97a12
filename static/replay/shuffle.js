/** The shuffle of docs/fair-deal.md, repeated without the server. */
import { hex, sha256 } from "./sha256.js";

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} seed */
export const commitmentTo = (seed) => hex(sha256(utf8(seed)));

/** @param {string} seed @param {string[]} entropy */
export function keyFor(seed, entropy) {
  const netstrings = [seed, ...entropy].map((text) => `${utf8(text).length}:${text},`);
  return sha256(utf8(`cardhall.shuffle.v1${netstrings.join("")}`));
}

/** @param {string[]} cards In any order. @param {Uint8Array} key @param {number} number Counted from 0. */
export function shuffled(cards, key, number) {
  const order = cards.toSorted(byCodePoint);
  const words = wordsFrom(key, number);
  for (let size = order.length; size > 1; size--) {
    let word;
    do word = words.next().value;
    while (word >= 2 ** 32 - (2 ** 32 % size));
    [order[size - 1], order[word % size]] = [order[word % size], order[size - 1]];
  }
  return order;
}

/** @param {Uint8Array} key @param {number} number @returns {Generator<number, never>} */
function* wordsFrom(key, number) {
  const input = new Uint8Array(40);
  const counters = new DataView(input.buffer, 32);
  input.set(key);
  counters.setUint32(0, number);
  for (let block = 0; ; block++) {
    counters.setUint32(4, block);
    const digest = new DataView(sha256(input).buffer);
    for (let at = 0; at < 32; at += 4) yield digest.getUint32(at);
  }
}

/** JavaScript's own order is by UTF-16 unit, which differs for emoji. @param {string} one @param {string} other */
function byCodePoint(one, other) {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return (one.codePointAt(at) ?? -1) - (other.codePointAt(at) ?? -1);
}
