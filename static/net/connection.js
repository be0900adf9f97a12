/** The client's room as this tab keeps it: unanswered commands outlive a reload, and refusals go to a listener. */
import { randomId } from "../client/random.js";
import { Room } from "../client/room.js";
import { browserShelf, tabShelf } from "../lib/storage.js";
import { socketUrl } from "../lib/urls.js";

/** @import { Command, GameEvent, Refusal, Result } from "../lib/types.js" */

/**
 * @typedef {object} RoomListener
 * @property {(events: GameEvent[], live: boolean) => void} changed `live` is false when catching up.
 * @property {() => void} presence
 * @property {(connected: boolean) => void} linked
 * @property {(error: Refusal, command?: Command) => void} refused
 * @property {(why: Refusal) => void} ended There is no point in trying again.
 */

/** More than the log and the chat keep, and few enough that the server does not ration them. */
const EVENTS_READ = 5000;

export class Connection extends Room {
  /** Whether this tab asked for the next game, and so needs no asking before it goes there. */
  askedForRematch = false;

  /** @param {string} room @param {import("./identity.js").Identity | null} me @param {RoomListener} listener */
  constructor(room, me, listener) {
    // Ids are per player, so nobody else may resend them.
    const key = `outbox:${room}:${me?.player ?? ""}`;
    const store = { load: () => tabShelf.get(key), save: (/** @type {Command[]} */ commands) => tabShelf.set(key, commands.length ? commands : null) };
    super(socketUrl(room), { token: me?.token, layouts: true, last: EVENTS_READ, store });
    this.on("change", listener.changed);
    this.on("presence", () => listener.presence());
    this.on("link", listener.linked);
    this.on("refusal", listener.refused);
    this.on("end", (why) => why.code === "closed" || listener.ended(why));
  }

  /** Never rejects: once the connection has ended, nothing is left that waits. @param {Command} command @returns {Promise<Result>} */
  send(command) {
    if (command.type === "rematch") this.askedForRematch = true;
    return new Promise((resolve) => super.send(/** @type {any} */ (command)).then(resolve, () => {}));
  }

  /** Keeps the entropy for the deal check. @param {number} [seat] @param {object} [more] */
  join(seat, more) {
    if (this.state?.status !== "not_started") return this.send({ type: "join", seat });
    const entropy = randomId();
    const key = `deal:${this.state.room}`;
    const kept = browserShelf.get(key) ?? { commitment: this.state.commitment, entropy: [] };
    browserShelf.set(key, { ...kept, entropy: [...kept.entropy, entropy] });
    return this.send({ type: "join", seat, entropy, ...more });
  }
}
