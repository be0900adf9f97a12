// A bot for the arena, in any game: cardhall arena gems "node examples/bots/program.mjs" easy
import { createInterface } from "node:readline";

// Math.random cannot be seeded, and the arena's games should repeat.
let seed = Number(process.env.CARDHALL_BOT_SEED ?? 1);
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{legal: {type: string}[]}} */
  const { legal } = JSON.parse(line);
  const keen = legal.find((move) => move.type === "buy" || move.type === "play");
  console.log(JSON.stringify(keen ?? legal[Math.floor(random() * legal.length)]));
}
