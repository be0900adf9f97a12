// A line under `@ts-expect-error` fails the compilation unless it is refused.
import { Client, Refusal, type GameEvent, type Room } from "cardhall";

const client = new Client("http://127.0.0.1:8000", { patienceMs: 1000 });
const token: string = (await client.signUp("North", { bot: true })).token;
const { room: code } = await client.createRoom("duel", 2, { clock: { turn_s: 30 } });
const room: Room<{ pot: number }> = await client.connect<{ pot: number }>(code, { since: 0 });
await room.command("add_bot", { level: "hard" });
await room.command("start");
room.on("change", (events: GameEvent[], live: boolean) => {});
for await (const state of room.turns()) {
  const pot: number = state.view.pot;
  await room.move(state.legal[0], { seen: state.seq }).catch((error) => error instanceof Refusal && error.code.length);
  // @ts-expect-error
  state.view.pots;
}

// @ts-expect-error
await client.createRoom("duel", "two");
// @ts-expect-error
await room.command("dance");
// @ts-expect-error
await room.command("chat");
// @ts-expect-error
await room.command("add_bot", { level: "brutal" });
// @ts-expect-error
await room.move("KS");
// @ts-expect-error
room.send({ type: "kick", seat: "1" });
// @ts-expect-error
room.on("changed", () => {});
