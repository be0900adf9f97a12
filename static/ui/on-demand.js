/** Parts of the page that are fetched only when someone asks for them. */
import { el } from "../lib/dom.js";
import { toast } from "./messages.js";

/**
 * Uses a module once it has come, or says that it has not.
 * @template Module
 * @param {Promise<Module>} loading
 * @param {(module: Module) => unknown} use
 */
export function whenLoaded(loading, use) {
  // A module that failed to load is only fetched again by a fresh page.
  return loading.then(use, () => toast("That part of the page didn’t load. Reload, and try again.", "refusal"));
}

/** Resolves with the link element once its rules apply. @param {string} href @returns {Promise<HTMLLinkElement>} */
export function addStylesheet(href) {
  return new Promise((resolve, reject) => {
    const link = el("link", { rel: "stylesheet", href });
    link.onload = () => resolve(link);
    link.onerror = () => {
      link.remove();
      reject(new Error("A stylesheet did not arrive."));
    };
    document.head.append(link);
  });
}
