/**
 * Keeps a tournament's state fresh, and takes its player to each new table. For an entrant that goes on
 * after they leave the page, so a replay or another table between rounds costs them no game.
 */
import { navigate, reopen } from "../lib/router.js";
import { tabShelf } from "../lib/storage.js";
import { roomInAddress, roomUrl } from "../lib/urls.js";
import { ApiError, request, unreachable } from "../net/api.js";
import { forget, identity } from "../net/identity.js";
import { chime } from "../ui/attention.js";
import { toast } from "../ui/messages.js";
import { isIn, isOver } from "./reading.js";

/** @import { Tournament } from "../client/types.js" */

/** The server answers within 25 seconds. */
const SILENCE_MS = 35_000;
/** Results come in bursts, and one answer can carry them all. */
const BREATH_MS = 300;
const LONGEST_RETRY_MS = 5000;
const LASTING = ["no_such_tournament", "forbidden", "unauthorized", "banned", "bad_request", "damaged_room"];

/** @type {Map<string, Following>} */
const followed = new Map();

/** Calls back at each change until the signal aborts. @param {string} code @param {() => void} changed @param {AbortSignal} signal */
export function follow(code, changed, signal) {
  let following = followed.get(code);
  if (!following || following.ended || following.refusal) followed.set(code, (following = new Following(code)));
  following.listen(changed, signal);
  return following;
}

export class Following {
  /** Its times are by this device's clock. @type {Tournament | null} */
  state = null;
  connected = true;
  /** Why it cannot be followed. @type {ApiError | null} */
  refusal = null;
  ended = false;
  /** @type {Set<() => void>} */
  #listeners = new Set();
  #asking = new AbortController();
  /** For whom `state.me` was fetched. */
  #player = identity()?.player;
  #code;

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
    this.#run();
  }

  /** @param {() => void} changed @param {AbortSignal} signal */
  listen(changed, signal) {
    if (signal.aborted) return;
    this.#listeners.add(changed);
    signal.addEventListener("abort", () => {
      this.#listeners.delete(changed);
      // The next page may be about to listen too.
      setTimeout(() => this.#isWanted() || this.retryNow());
    });
    if (this.#player === identity()?.player) return queueMicrotask(() => signal.aborted || changed());
    this.state = null;
    this.retryNow();
  }

  retryNow = () => this.#asking.abort("again");

  /** @param {object} command */
  async send(command) {
    const me = identity();
    const reply = await request(`tournaments/${this.#code}/commands`, { body: command, token: me?.token }, AbortSignal.timeout(SILENCE_MS));
    const state = await reply.json().catch(unreachable);
    const newcomer = this.#player !== me?.player;
    if (newcomer || state.version >= (this.state?.version ?? 0)) this.#take(state, me?.player);
    if (newcomer) this.retryNow();
  }

  #isWanted() {
    return this.#listeners.size > 0 || Boolean(this.state && !isOver(this.state) && isIn(this.state.me?.standing));
  }

  async #run() {
    const running = new AbortController();
    // A phone that was asleep may hold a request that will never be answered.
    document.addEventListener("visibilitychange", () => document.hidden || this.retryNow(), { signal: running.signal });
    addEventListener("online", this.retryNow, { signal: running.signal });
    let [failures, waits] = [0, false];
    do {
      const asking = (this.#asking = new AbortController());
      const silence = setTimeout(() => asking.abort(), SILENCE_MS);
      try {
        await this.#ask(waits, asking.signal);
        failures = 0;
      } catch (error) {
        if (asking.signal.reason !== "again") this.#fail(error, ++failures);
      }
      clearTimeout(silence);
      if (asking.signal.reason !== "again") await this.#rest(Math.min(BREATH_MS * 2 ** failures, LONGEST_RETRY_MS));
      waits = !failures && !this.#asking.signal.aborted;
    } while (!this.refusal && this.#isWanted());
    this.ended = true;
    running.abort();
  }

  /** @param {number} ms */
  #rest(ms) {
    const { signal } = (this.#asking = new AbortController());
    return new Promise((resolve) => {
      setTimeout(resolve, ms);
      signal.addEventListener("abort", resolve);
    });
  }

  /** @param {boolean} waits Whether to wait for news, and leave out the rounds that are over. @param {AbortSignal} signal */
  async #ask(waits, signal) {
    const me = identity();
    const known = waits && this.#player === me?.player ? this.state : null;
    const settled = known?.pairings.filter(({ over }) => over) ?? [];
    const query = known ? `?after=${known.version}&from_round=${settled.length + 1}` : "";
    const before = this.state;
    const reply = await request(`tournaments/${this.#code}${query}`, { token: me?.token }, signal);
    /** @type {Tournament} */
    const state = await reply.json().catch(unreachable);
    const overtaken = this.state && this.state !== before && this.state.version > state.version;
    if (!overtaken) this.#take({ ...state, pairings: [...settled, ...state.pairings] }, me?.player);
  }

  /** @param {unknown} error @param {number} failures */
  #fail(error, failures) {
    if (!(error instanceof ApiError)) throw error;
    const me = identity();
    if (error.code === "unauthorized" && me) forget(me);
    // Someone whom the server has forgotten goes on as a visitor.
    if (LASTING.includes(error.code) && identity()?.player === me?.player) this.refusal = error;
    else this.connected = failures < 2;
    this.#tell();
  }

  /** @param {Tournament} state @param {string | undefined} player */
  #take(state, player) {
    /** @param {number | null} time */
    const here = (time) => time && time - state.now + Date.now();
    const firstLook = !this.state;
    this.state = { ...state, arrive_by: here(state.arrive_by), next_round_at: here(state.next_round_at) };
    this.#player = player;
    this.connected = true;
    this.#tell();
    escort(this.state, firstLook);
  }

  #tell() {
    for (const changed of [...this.#listeners]) changed();
  }
}

/** Once for each table, so that Back is not a trap. @param {Tournament} tournament @param {boolean} firstLook */
function escort({ tournament, me, round, pairings }, firstLook) {
  const [key, here] = [`escorted:${tournament}`, roomInAddress()];
  const last = tabShelf.get(key);
  if (!me?.room || last === me.room || new URLSearchParams(location.search).has("projector")) return;
  tabShelf.set(key, me.room);
  const tables = pairings.flatMap((each) => each.tables);
  // Someone who is already playing has opened this tab to look at something else.
  if (here === me.room || (firstLook && tables.some(({ room, status }) => room === me.room && status === "playing"))) return;
  chime();
  const atOurTable = here && (here === last || tables.some(({ room }) => room === here));
  if (here && !atOurTable) return toast(`Round ${round} of your tournament has begun. Your table is room ${me.room}.`);
  toast(`Round ${round}: this is your table.`);
  if (!atOurTable) return navigate(roomUrl(me.room));
  // Back then leads to the standings, and not through every game so far.
  history.replaceState(null, "", roomUrl(me.room));
  reopen();
}
