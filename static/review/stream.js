/** Asks for a review, and follows its stream of events. */
import { ApiError, request, unreachable } from "../net/api.js";
import { identity } from "../net/identity.js";

/** @import { Progress, Review } from "./types.js" */

/** The server speaks at least every 15 seconds. */
const SILENCE_MS = 45_000;

/**
 * @param {import("../replay/types.js").Source} source
 * @param {(progress: Progress | null) => void} report Given null while the review waits its turn.
 * @param {AbortSignal} signal
 * @returns {Promise<Review>}
 */
export async function fetchReview({ room, file }, report, signal) {
  const fetching = new AbortController();
  const stop = () => fetching.abort();
  let silence = window.setTimeout(stop, SILENCE_MS);
  signal.addEventListener("abort", stop);
  try {
    const reply = await request(room ? `rooms/${room}/review` : "reviews", { body: file, token: identity()?.token }, fetching.signal);
    for await (const { name, data } of eventsOf(reply)) {
      clearTimeout(silence);
      silence = window.setTimeout(stop, SILENCE_MS);
      if (name === "review") return data;
      if (name === "error") throw new ApiError(data.error);
      report(name === "progress" ? data : null);
    }
    return unreachable();
  } finally {
    clearTimeout(silence);
    signal.removeEventListener("abort", stop);
  }
}

/** EventSource can send neither a token nor a file. @param {Response} reply */
async function* eventsOf({ body }) {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  while (reader) {
    const { done, value } = await reader.read().catch(unreachable);
    if (done) return;
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const block of blocks) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(block) ?? [];
      if (name) yield { name, data: JSON.parse(data) };
    }
  }
}
