/** The client's front door: one player's dealings with one server. */
import { fetchReply, Refusal, unreachable } from "./http.js";
import { retryDelay } from "./link.js";
import { randomId } from "./random.js";
import { Room } from "./room.js";

/** @import { ClientOptions, ConnectOptions, GameDetails, GameOutline, Identity, ListedRoom, Participation, Player, RoomSettings, RoomState, Tournament, TournamentSettings } from "./types.js" */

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
  /** The tournament of a tournament's link. @type {string | undefined} */
  #tournament;
  /** @type {string[] | undefined} */
  #realtimeGames;
  #hasAnswered = false;
  #patienceMs;
  #credentials;

  /** @param {string | URL} url A server's address, an invite link or a tournament's link. @param {ClientOptions} [options] */
  constructor(url, { token, patienceMs = 60_000, credentials } = {}) {
    if (!/^https?:\/\/./i.test(String(url).trim())) throw new TypeError(`${url} is not a server's address or an invite link, like http://host:8000/.`);
    const { origin, pathname } = new URL(url);
    const [, prefix, room, tournament] = /^(.*?)(?:\/r\/([A-Za-z0-9]+)|\/t\/([A-Za-z0-9]{6}))?\/*$/.exec(pathname) ?? [];
    this.url = origin + prefix;
    this.token = token;
    this.#room = room;
    this.#tournament = tournament;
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

  /** This player is its organiser. @param {string} game @param {Partial<TournamentSettings> & {title?: string}} [settings] @returns {Promise<Tournament>} */
  createTournament(game, settings) {
    return this.request("POST", "api/tournaments", { game, id: randomId(), ...settings });
  }

  /**
   * Resolves to the tournament's state. The command has an id, so a retry cannot apply it twice.
   * @param {string} type @param {object} [fields] @param {string} [tournament] @returns {Promise<Tournament>}
   */
  async commandTournament(type, fields, tournament) {
    return this.request("POST", `api/tournaments/${this.#tournamentCode(tournament)}/commands`, { type, id: randomId(), ...fields });
  }

  /** With `after`, the server first waits a while for another `version`. @param {string} [tournament] @param {{after?: number}} [options] @returns {Promise<Tournament>} */
  async tournament(tournament, { after } = {}) {
    return this.request("GET", `api/tournaments/${this.#tournamentCode(tournament)}${query(after)}`);
  }

  /** The `me` of its state. @param {string} [tournament] @param {{after?: number}} [options] @returns {Promise<Participation>} */
  async participation(tournament, { after } = {}) {
    return this.request("GET", `api/tournaments/${this.#tournamentCode(tournament)}/me${query(after)}`);
  }

  /** Each room in which this entrant is to play, until the tournament ends or they leave it. @param {string} [tournament] @returns {AsyncGenerator<string, void>} */
  async *tournamentRooms(tournament) {
    /** @type {number | undefined} */
    let after;
    let played = "";
    for (;;) {
      const { version, status, standing, room } = await this.participation(tournament, { after });
      if (!["open", "running"].includes(status) || !standing || ["withdrawn", "removed"].includes(standing.status)) return;
      after = version;
      if (standing.status === "absent") await this.commandTournament("join", {}, tournament).catch(unlessEnded);
      else if (room && room !== played) yield (played = room);
    }
  }

  /** @param {string} [tournament] */
  tournamentLink(tournament) {
    return `${this.url}/t/${this.#tournamentCode(tournament)}`;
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

  /** @param {string} [tournament] */
  #tournamentCode(tournament = this.#tournament) {
    if (typeof tournament !== "string" || !tournament) throw new TypeError("Name a tournament by its code, or give the client its link, like http://host:8000/t/K7QF2M.");
    return encodeURIComponent(tournament);
  }
}

/** @param {number | undefined} after */
const query = (after) => (after === undefined ? "" : `?after=${after}`);

/** @param {unknown} error */
function unlessEnded(error) {
  if (!(error instanceof Refusal && error.code === "wrong_status")) throw error;
}
