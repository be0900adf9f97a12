/** One room: its state, kept in step by `seq`, and commands that apply once. */
import { Refusal } from "./http.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { randomId } from "./random.js";

/** @import { AnyCommand, Command, Commands, Fields, GameEvent, Move, Presence, Reason, Result, RoomNews, RoomOptions, RoomState } from "./types.js" */

/** @type {Record<number, string>} */
const FINAL_CLOSES = { 4401: "unauthorized", 4404: "no_such_room" };
const BAD_HELLO = 1008;
const FRAME_TOO_LARGE = 1009;

/**
 * Outlives dropped links and server restarts.
 * @template [View=any]
 * @template [Private=any]
 */
export class Room {
  /** An update replaces it. It is there once `connect` has resolved. @type {RoomState<View, Private>} */
  state = /** @type {any} */ (null);
  /** @type {GameEvent[]} */
  log = [];
  /** @type {Presence | null} */
  presence = null;
  connected = false;
  /** Downtime since the last entry that was charged to nobody. */
  creditedMs = 0;
  /** Why the last hello was turned down. @type {Reason | null} */
  #turnedAway = null;
  /** @type {Refusal | null} */
  #ending = null;
  #lostAt = performance.now();
  #clock = { t: 0, at: 0 };
  #answers = 0;
  /** @type {{id: string, resolve: (result: Result) => void, reject: (why: Refusal) => void}[]} */
  #waiting = [];
  /** @type {Set<(news: keyof RoomNews, details: unknown[]) => void>} */
  #listeners = new Set();
  #options;
  #outbox;
  #link;

  /** @param {string} socketUrl @param {RoomOptions} [options] */
  constructor(socketUrl, options = {}) {
    const { token, layouts, since, last, store } = (this.#options = options);
    this.#outbox = new Outbox(store);
    this.#link = new Link(socketUrl, {
      opened: () => this.#link.send({ type: "hello", token, layouts, ...(this.state ? { since: this.state.seq } : { since, last }) }),
      received: (frame) => this.#receive(frame),
      lost: (code) => this.#lost(code),
    });
  }

  get completed() {
    return this.state?.status === "completed";
  }

  /**
   * Returns a function that stops the listening.
   * @template {keyof RoomNews} N
   * @param {N} news @param {RoomNews[N]} listener @returns {() => void}
   */
  on(news, listener) {
    return this.#listen((told, details) => told === news && /** @type {Function} */ (listener)(...details));
  }

  /** Resolves with the result, accepted or refused, however many sockets that takes. @param {Command} command @returns {Promise<Result>} */
  send(command) {
    /** @type {Promise<Result>} */
    const result = new Promise((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      const identified = this.#outbox.add(command);
      this.#waiting.push({ id: identified.id, resolve, reject });
      if (this.connected) this.#link.send(identified);
    });
    // Closing abandons a command, which is no fault of a sender who is not waiting for it.
    result.catch(() => {});
    return result;
  }

  /**
   * Throws a `Refusal` unless the command is accepted.
   * @template {keyof Commands} T
   * @param {T} type @param {Fields<T>} fields
   */
  async command(type, ...fields) {
    const result = await this.send(/** @type {Command} */ ({ ...fields[0], type }));
    if (result.error) throw new Refusal(result.error);
    return result;
  }

  /** The entropy is drawn only now that the server is committed to its seed. @param {number} [seat] */
  join(seat) {
    return this.command("join", { seat, entropy: randomId() });
  }

  /** @param {Move} move @param {{seen?: number}} [how] The `seq` that it was chosen from; by default, the latest. */
  move(move, { seen = this.state.seq } = {}) {
    return this.command("move", this.#options.realtimeGames?.includes(this.state.game) ? { move } : { move, seen });
  }

  /** The state, once the condition holds for it. @param {(state: RoomState<View, Private>) => unknown} condition */
  async waitFor(condition) {
    while (!(this.state && condition(this.state))) {
      if (this.#ending) throw this.#ending;
      await new Promise((resolve) => {
        const stop = this.#listen(() => resolve(stop()));
      });
    }
    return this.state;
  }

  /** Each state in which this player can move, and again after a refusal, until the game ends. */
  async *turns() {
    let offered = "";
    const moment = () => `${this.state.seq} ${this.#answers}`;
    const canMove = () => this.state.legal.length && !this.#outbox.commands.length && moment() !== offered;
    while (!this.completed) {
      await this.waitFor(() => this.completed || canMove());
      if (this.completed || !canMove()) continue;
      offered = moment();
      yield this.state;
    }
  }

  /** The log from its start and as it grows, until the game ends. */
  async *events() {
    for (let told = 0; ; told++) {
      await this.waitFor(() => this.completed || told < this.log.length);
      if (told === this.log.length) return;
      yield this.log[told];
    }
  }

  /** The game time now, in milliseconds. */
  gameTime() {
    return this.#clock.t + (this.state?.status === "in_progress" ? performance.now() - this.#clock.at : 0);
  }

  retryNow() {
    if (!this.#ending) this.#link.wake();
  }

  close() {
    this.#end({ code: "closed", message: "The connection has been closed." });
  }

  /** @param {Reason} why */
  #end(why) {
    if (this.#ending) return;
    const ending = (this.#ending = new Refusal(why));
    this.connected = false;
    this.#link.close();
    for (const { reject } of this.#waiting.splice(0)) reject(ending);
    this.#tell("end", ending);
  }

  /** @param {(news: keyof RoomNews, details: unknown[]) => void} listener */
  #listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @template {keyof RoomNews} N @param {N} news @param {Parameters<RoomNews[N]>} details */
  #tell(news, ...details) {
    for (const listener of [...this.#listeners]) {
      try {
        listener(news, details);
      } catch (error) {
        Promise.reject(error); // It is reported as uncaught, and the others still hear.
      }
    }
  }

  /** @param {any} frame */
  #receive(frame) {
    if (frame.type === "welcome") this.#welcome(frame);
    else if (frame.type === "update") this.#update(frame);
    else if (frame.type === "result") this.#result(frame);
    else if (frame.type === "error" && this.connected && !["banned", "unauthorized"].includes(frame.error.code)) this.#tell("refusal", frame.error);
    else if (frame.type === "error") this.#turnedAway = frame.error;
    else if (frame.type === "presence") this.#tell("presence", (this.presence = frame));
  }

  /** @param {{state: RoomState, events: GameEvent[], live: {t: number, credited_ms: number}}} welcome */
  #welcome({ state, events, live }) {
    this.state = state;
    for (const event of events) this.log.push(event);
    this.#clock = { t: live.t, at: performance.now() };
    this.creditedMs = live.credited_ms;
    this.connected = true;
    for (const command of this.#outbox.commands) this.#link.send(command);
    this.#tell("link", true);
    this.#tell("change", events, false);
  }

  /** @param {Partial<RoomState> & {type: string, seq: number, event: GameEvent}} update */
  #update({ type: _, event, ...fields }) {
    if (!this.state || fields.seq <= this.state.seq) return;
    if (fields.seq > this.state.seq + 1) return this.#link.drop();
    this.state = { ...this.state, ...fields };
    this.log.push(event);
    this.#clock = { t: this.state.t, at: performance.now() };
    this.creditedMs = 0;
    this.#tell("change", [event], true);
  }

  /** @param {Result} result */
  #result(result) {
    // The outcome is unknown, and later commands were not applied: all of them go again, in order.
    if (result.error?.code === "unavailable") return this.#link.drop();
    /** @type {AnyCommand | undefined} */
    const command = this.#outbox.settle(result.id);
    const place = this.#waiting.findIndex(({ id }) => id === result.id);
    if (place >= 0) this.#waiting.splice(place, 1)[0].resolve(result);
    this.#answers++;
    if (command && result.error) this.#tell("refusal", result.error, command);
    this.#tell("result", result);
  }

  /** @param {number} [code] */
  #lost(code = 0) {
    if (this.connected) this.#lostAt = performance.now();
    this.connected = false;
    const [told, { patienceMs = Infinity }] = [this.#turnedAway, this.#options];
    this.#turnedAway = null;
    if (FINAL_CLOSES[code]) return this.#end(told ?? { code: FINAL_CLOSES[code], message: "" });
    // A hello can also be late, as from a frozen tab, which a patient caller tries again.
    if (code === BAD_HELLO && told && (told.code !== "bad_request" || (!this.state && patienceMs < Infinity))) return this.#end(told);
    if (performance.now() - this.#lostAt > patienceMs) return this.#end(told ?? { code: "unavailable", message: "The server can’t be reached." });
    const [oldest] = this.#outbox.commands;
    if (code === FRAME_TOO_LARGE && oldest) {
      // Resending it would close every socket to come.
      const error = { code: "too_large", message: "That was too long to send." };
      this.#result({ type: "result", id: oldest.id, ok: false, duplicate: false, error });
    }
    this.#tell("link", false);
  }
}
