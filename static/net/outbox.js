/** Commands that have no answer yet, in the order sent. Each tab keeps its own, across reloads. */
import { randomId } from "../lib/random.js";
import { tabShelf } from "../lib/storage.js";

/** @import { Command } from "../lib/types.js" */

export class Outbox {
  /** @type {Command[]} */
  commands;
  #key;

  /** @param {string} room @param {string} player Ids are per player, so nobody else may resend them. */
  constructor(room, player) {
    this.#key = `outbox:${room}:${player}`;
    const stored = tabShelf.get(this.#key);
    this.commands = Array.isArray(stored) ? stored.filter((command) => typeof command?.id === "string") : [];
  }

  /** Gives a command its id, and keeps it. @param {Command} command */
  add(command) {
    const identified = { ...command, id: randomId() };
    this.#save([...this.commands, identified]);
    return identified;
  }

  /** Removes and returns the command that was answered. @param {string} id */
  settle(id) {
    const answered = this.commands.find((command) => command.id === id);
    this.#save(this.commands.filter((command) => command !== answered));
    return answered;
  }

  /** @param {Command[]} commands */
  #save(commands) {
    this.commands = commands;
    tabShelf.set(this.#key, commands.length ? commands : null);
  }
}
