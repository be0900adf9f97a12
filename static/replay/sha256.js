/** SHA-256 (FIPS 180-4). Browsers withhold `crypto.subtle` from pages on plain http. */

const PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter(isPrime);
const INITIAL = PRIMES.slice(0, 8).map((prime) => rootFraction(prime, 2n));
const ROUNDS = PRIMES.map((prime) => rootFraction(prime, 3n));

/** @param {Uint8Array} message @returns {Uint8Array} */
export function sha256(message) {
  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64);
  const blocks = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  blocks.setBigUint64(padded.length - 8, BigInt(message.length) * 8n);

  const hash = Int32Array.from(INITIAL);
  for (let start = 0; start < padded.length; start += 64) compress(hash, schedule(blocks, start));
  const digest = new DataView(new ArrayBuffer(32));
  hash.forEach((word, index) => digest.setInt32(index * 4, word));
  return new Uint8Array(digest.buffer);
}

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {DataView} blocks @param {number} start */
function schedule(blocks, start) {
  const words = new Int32Array(64);
  for (let at = 0; at < 16; at++) words[at] = blocks.getInt32(start + at * 4);
  for (let at = 16; at < 64; at++) {
    const [far, near] = [words[at - 15], words[at - 2]];
    const mixed = (turn(far, 7) ^ turn(far, 18) ^ (far >>> 3)) + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
    words[at] = words[at - 16] + words[at - 7] + mixed;
  }
  return words;
}

/** @param {Int32Array} hash @param {Int32Array} words */
function compress(hash, words) {
  let [a, b, c, d, e, f, g, h] = hash;
  for (let round = 0; round < 64; round++) {
    const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[round] + words[round];
    const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  [a, b, c, d, e, f, g, h].forEach((word, index) => (hash[index] += word));
}

/** @param {number} word @param {number} bits */
function turn(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/** The first 32 bits of a root's fraction, in integers because `Math.cbrt` varies. @param {number} number @param {bigint} degree */
function rootFraction(number, degree) {
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) if ((root | bit) ** degree <= BigInt(number) << (32n * degree)) root |= bit;
  return Number(BigInt.asUintN(32, root));
}

/** @param {number} number */
function isPrime(number) {
  for (let divisor = 2; divisor * divisor <= number; divisor++) if (number % divisor === 0) return false;
  return true;
}
