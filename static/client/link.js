/** A websocket that comes back by itself, and notices when it only looks open. */

const OPEN = 1;
const FIRST_RETRY_MS = 150;
const LONGEST_RETRY_MS = 4000;
/** A socket that lasted this long was healthy, so the backoff starts over. */
const HEALTHY_MS = 5000;
const HEARTBEAT_MS = 15_000;
const REPLY_MS = 10_000;
const WAKING_REPLY_MS = 500;
/** How far two clocks may differ before the device is taken to have slept. */
const SLACK_MS = 2000;

/** Jitter spreads out a whole server's clients after a restart. @param {number} failures */
export const retryDelay = (failures) => Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + Math.random() / 2);

const instant = () => ({ wall: Date.now(), steady: performance.now() });

/**
 * @typedef {object} LinkListener
 * @property {() => void} opened
 * @property {(frame: any) => void} received
 * @property {(code?: number) => void} lost A retry is already planned; `close()` cancels it.
 */

export class Link {
  /** Node's entry puts its own here. @type {any} */
  static WebSocket;
  /** @type {WebSocket | null} */
  #socket = null;
  #openedAt = Infinity;
  #heard = instant();
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #lifetime = new AbortController();
  #heartbeat;
  #url;
  #listener;

  /** @param {string} url @param {LinkListener} listener */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    const { signal } = this.#lifetime;
    globalThis.document?.addEventListener("visibilitychange", () => document.hidden || this.wake(), { signal });
    globalThis.addEventListener?.("online", () => this.wake(), { signal });
    this.#connect();
    this.#heartbeat = setInterval(() => this.#probe(REPLY_MS, () => this.drop()), HEARTBEAT_MS);
  }

  /** Sends a frame that the server will answer; silence means that the socket is dead. @param {object} frame */
  send(frame) {
    if (this.#socket?.readyState !== OPEN) return;
    this.#socket.send(JSON.stringify(frame));
    if (!this.#deadline) this.#expectReply(REPLY_MS);
  }

  /** Checks a socket that may well be alive, and replaces any other at once. */
  wake() {
    this.#failures = 0;
    if (this.#socket?.readyState !== OPEN || this.#hasSlept()) this.#replace();
    else this.#probe(WAKING_REPLY_MS, () => this.#replace());
  }

  /** Gives up on this socket and plans the next. @param {number} [code] Why it closed, if it did. */
  drop(code) {
    if (performance.now() - this.#openedAt > HEALTHY_MS) this.#failures = 0;
    this.#discard();
    this.#retry = setTimeout(() => this.#connect(), retryDelay(this.#failures++));
    this.#listener.lost(code);
  }

  close() {
    this.#lifetime.abort();
    clearInterval(this.#heartbeat);
    this.#discard();
  }

  /** A sleeping device misses its heartbeats, and on some the steady clock stops too. */
  #hasSlept() {
    const now = instant();
    const silence = now.wall - this.#heard.wall;
    return silence > HEARTBEAT_MS + SLACK_MS || silence > now.steady - this.#heard.steady + SLACK_MS;
  }

  #replace() {
    this.#connect();
    this.#listener.lost();
  }

  #connect() {
    this.#discard();
    /** @type {WebSocket} */
    const socket = (this.#socket = new (Link.WebSocket ?? WebSocket)(this.#url, "cardhall.v1.json"));
    this.#expectReply(REPLY_MS);
    socket.onopen = () => {
      this.#openedAt = performance.now();
      this.#listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.#heard = instant();
      this.#stopWaiting();
      this.#listener.received(JSON.parse(data));
    };
    // A close follows, but on Node an error that nobody hears ends the process.
    socket.onerror = () => {};
    socket.onclose = ({ code }) => this.drop(code);
  }

  /** @param {number} patience @param {() => void} giveUp */
  #probe(patience, giveUp) {
    if (this.#socket?.readyState !== OPEN) return;
    this.send({ type: "ping" });
    this.#expectReply(patience, giveUp);
  }

  /** @param {number} patience */
  #expectReply(patience, giveUp = () => this.drop()) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(giveUp, patience);
  }

  #stopWaiting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  #discard() {
    clearTimeout(this.#retry);
    this.#stopWaiting();
    this.#openedAt = Infinity;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
