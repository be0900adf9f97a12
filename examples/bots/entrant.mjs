// Plays every round of a tournament at random: node entrant.mjs TOURNAMENT_LINK
import { Client } from "cardhall";

const client = new Client(process.argv[2]);
await client.signUp("Dice", { bot: true });
await client.commandTournament("join");
for await (const code of client.tournamentRooms()) {
  const room = await client.connect(code);
  try {
    await room.join();
    for await (const { legal } of room.turns()) await room.move(legal[Math.floor(Math.random() * legal.length)]);
  } catch (error) {
    console.error(`${code}: ${error.message}`); // A game can end while a move is on its way.
  } finally {
    room.close();
  }
}
console.log(JSON.stringify((await client.participation()).standing));
