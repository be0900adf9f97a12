// Joins a room and plays a game of turns at random: node player.mjs INVITE_LINK
import { Client } from "cardhall";

const client = new Client(process.argv[2]);
await client.signUp("Dice", { bot: true });
const room = await client.connect();
await room.join();
for await (const { legal } of room.turns()) await room.move(legal[Math.floor(Math.random() * legal.length)]);
console.log(JSON.stringify(room.state.outcome));
room.close();
