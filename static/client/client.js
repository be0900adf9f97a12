/** The client's front door: one player's dealings with one server. */
import { fetchReply, Refusal, unreachable } from "./http.js";
import { retryDelay } from "./link.js";
import { randomId } from "./random.js";
import { Room } from "./room.js";

/** @import { ClientOptions, ConnectOptions, GameDetails, GameOutline, Identity, ListedRoom, Player, RoomSettings, RoomState } from "./types.js" */

/** A request that waits for a tournament's news may take 25 seconds. */
const REPLY_MS = 35_000;
/** An address that has never answered is more likely mistyped than restarting. */
const FIRST_CONTACT_MS = 3000;

export class Client {
  /** The server's root, with any path prefix and no slash at the end. */
  url;
  /** Keep it to be this player again. With none, the client is a spectator. @type {string | undefined} */
  token;
  /** The room of an invite link. @type {string | undefined} */
  #room;
  /** @type {string[] | undefined} */
  #realtimeGames;
  #hasAnswered = false;
  #patienceMs;
  #credentials;

  /** @param {string | URL} url A server's address, or an invite link. @param {ClientOptions} [options] */
  constructor(url, { token, patienceMs = 60_000, credentials } = {}) {
    if (!/^https?:\/\/./i.test(String(url).trim())) throw new TypeError(`${url} is not a server's address or an invite link, like http://host:8000/.`);
    const { origin, pathname } = new URL(url);
    const [, prefix, room] = /^(.*?)(?:\/r\/([A-Za-z0-9]+))?\/*$/.exec(pathname) ?? [];
    this.url = origin + prefix;
    this.token = token;
    this.#room = room;
    this.#patienceMs = patienceMs;
    this.#credentials = credentials;
  }

  /** Makes a player, and acts as them from now on. @param {string} name @param {{bot?: boolean}} [options] @returns {Promise<Identity>} */
  async signUp(name, { bot = false } = {}) {
    const identity = await this.request("POST", "api/players", { name, bot });
    this.token = identity.token;
    return identity;
  }

  /** @returns {Promise<Player>} */
  me() {
    return this.request("GET", "api/me");
  }

  /** @returns {Promise<GameOutline[]>} */
  async games() {
    return (await this.request("GET", "api/games")).games;
  }

  /** @param {string} game @returns {Promise<GameDetails>} */
  game(game) {
    return this.request("GET", `api/games/${encodeURIComponent(game)}`);
  }

  /**
   * The new room's state. The request has an id, so a retry cannot make a second room.
   * @param {string} game @param {number} seats @param {RoomSettings} [settings] @returns {Promise<RoomState>}
   */
  createRoom(game, seats, settings) {
    return this.request("POST", "api/rooms", { game, seats, id: randomId(), ...settings });
  }

  /** The public rooms or this player's own, newest first. @param {{mine?: boolean}} [options] @returns {AsyncGenerator<ListedRoom, void>} */
  async *rooms({ mine = false } = {}) {
    for (let after = ""; after !== null; ) {
      const page = await this.request("GET", `api/${mine ? "me/" : ""}rooms${after && `?after=${after}`}`);
      yield* page.rooms;
      after = page.next;
    }
  }

  /** @param {string} [room] @returns {Promise<RoomState>} */
  async state(room) {
    return this.request("GET", `api/rooms/${this.#code(room)}`);
  }

  /** @param {string} [room] @returns {Promise<Record<string, any>>} */
  async record(room) {
    return this.request("GET", `api/rooms/${this.#code(room)}/record`);
  }

  /** @param {string} [room] */
  inviteLink(room) {
    return `${this.url}/r/${this.#code(room)}`;
  }

  /**
   * Connects to a room, by default the invite link's. Close it when you are done.
   * @template [View=any]
   * @template [Private=any]
   * @param {string} [room] @param {ConnectOptions} [options] @returns {Promise<Room<View, Private>>}
   */
  async connect(room, options) {
    const socketUrl = `${this.url.replace("http", "ws")}/ws/${this.#code(room)}`;
    this.#realtimeGames ??= (await this.games()).filter(({ realtime }) => realtime).map(({ id }) => id);
    const opened = new Room(socketUrl, { ...options, token: this.token, patienceMs: this.#patienceMs, realtimeGames: this.#realtimeGames });
    await opened.waitFor(() => true);
    return opened;
  }

  /**
   * Sits down where those who seek this game meet, and resolves once it is dealt.
   * @template [View=any]
   * @template [Private=any]
   * @param {string} game @param {number} [seats] @returns {Promise<Room<View, Private>>}
   */
  async match(game, seats) {
    for (;;) {
      const room = await this.connect((await this.request("POST", "api/match", { game, seats })).room);
      try {
        await room.join();
        const { seat } = await room.waitFor(({ seat, status }) => seat === null || status !== "not_started");
        if (seat !== null) return room;
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "room_full")) {
          room.close();
          throw error;
        }
      }
      room.close();
    }
  }

  /**
   * Any route that answers in JSON, by its path under the server's root. It is repeated while the server is away.
   * @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>}
   */
  async request(method, path, body) {
    const giveUpAt = performance.now() + Math.min(this.#patienceMs, this.#hasAnswered ? Infinity : FIRST_CONTACT_MS);
    for (let failures = 0; ; failures++) {
      try {
        const how = { method, body, token: this.token, credentials: this.#credentials, signal: AbortSignal.timeout(REPLY_MS) };
        const content = await (await fetchReply(`${this.url}/${path}`, how)).json().catch(unreachable);
        this.#hasAnswered = true;
        return content;
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "unavailable")) throw error;
        if (performance.now() > giveUpAt) throw new Refusal({ code: error.code, message: `${this.url}: ${error.message}` });
      }
      await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
    }
  }

  /** @param {string} [room] */
  #code(room = this.#room) {
    if (typeof room !== "string" || !room) throw new TypeError("Name a room by its code, or give the client an invite link as its address.");
    return encodeURIComponent(room);
  }
}
