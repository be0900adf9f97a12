/** Commands that have no answer yet, in the order sent. */
import { randomId } from "./random.js";

/** @import { AnyCommand, CommandStore } from "./types.js" */

export class Outbox {
  /** @type {AnyCommand[]} */
  commands;
  #store;

  /** @param {CommandStore} [store] */
  constructor(store) {
    this.#store = store;
    const stored = store?.load();
    this.commands = Array.isArray(stored) ? stored.filter((command) => typeof command?.id === "string") : [];
  }

  /** Keeps a copy, so that every resend is the same. @param {AnyCommand} command @returns {AnyCommand & {id: string}} */
  add(command) {
    const { id = randomId() } = command;
    // The server's answer to a command with no usable id would name none.
    if (typeof id !== "string" || !id || id.length > 64) throw new TypeError("A command's id is text of 1 to 64 characters.");
    const identified = JSON.parse(JSON.stringify({ ...command, id }));
    this.#save([...this.commands, identified]);
    return identified;
  }

  /** Removes and returns the command that was answered. @param {string} id */
  settle(id) {
    const answered = this.commands.find((command) => command.id === id);
    this.#save(this.commands.filter((command) => command !== answered));
    return answered;
  }

  /** @param {AnyCommand[]} commands */
  #save(commands) {
    this.commands = commands;
    this.#store?.save(commands);
  }
}
