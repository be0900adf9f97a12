/** JSON in the browser's storage, or in memory where that is blocked or full. */
import { HOME } from "./urls.js";

// Two halls under different prefixes share an origin, but not their players.
const PREFIX = `cardhall:${HOME.pathname}:`;

class Shelf {
  /** Values that the browser would not take. @type {Map<string, any>} */
  #unsaved = new Map();
  #area;

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /** @param {string} key @returns {any} The value, or null. */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(window[this.#area].getItem(PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value Null removes the key. */
  set(key, value) {
    try {
      if (value === null) window[this.#area].removeItem(PREFIX + key);
      else window[this.#area].setItem(PREFIX + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }
}

/** Shared by every tab, and kept. */
export const browserShelf = new Shelf("localStorage");
/** This tab's alone; it survives a reload. */
export const tabShelf = new Shelf("sessionStorage");
