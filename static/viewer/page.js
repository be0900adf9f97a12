/** The two ways into the viewer: a finished room's link, and a record on disk. */
import { el, fill } from "../lib/dom.js";
import { reopen } from "../lib/router.js";
import { roomUrl } from "../lib/urls.js";
import { ApiError, messageOf } from "../net/api.js";
import { fetchOffers } from "../net/offers.js";
import { checkDealButton } from "../replay/deal-check.js";
import { fetchReplay, momentsOf, roomSource } from "../replay/source.js";
import { loadGame } from "../room/table-host.js";
import { button, whileBusy } from "../ui/button.js";
import { nameForm } from "../ui/forms.js";
import { showNotice } from "../ui/notice.js";
import { topBar } from "../ui/top-bar.js";
import { showViewer } from "./viewer.js";
import "../replay/sheet.js";

/** @import { GameRecord, Replay, Source } from "../replay/types.js" */

const MOST_BYTES = 4 * 2 ** 20;

/** @param {HTMLElement} root @param {string} code @param {AbortSignal} signal */
export async function showRoomReplay(root, code, signal) {
  fill(root, topBar(null), el("main", { class: "loading felt", tabindex: -1 }, el("p", "Fetching the replay…")));
  try {
    const source = roomSource(code);
    let seat = seatInAddress();
    const replay = await source.replay(seat).catch((error) => {
      // The link names a seat that the game did not have.
      if (seat === null || error.code !== "bad_request") throw error;
      return source.replay((seat = null));
    });
    await view(root, source, replay, seat, signal);
  } catch (error) {
    if (signal.aborted) return;
    const reason = error instanceof ApiError ? error.code : null;
    const toRoom = reason !== "no_such_room" && el("a", { class: "button", href: roomUrl(code) }, "Go to the room");
    showNotice(root, "No replay to show", messageOf(error), reason === "unauthorized" && nameForm("Sign in", reopen), reason === "unavailable" ? button("Try again", reopen) : toRoom);
  }
}

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function showOpener(root, signal) {
  /** @type {HTMLInputElement} */
  const picker = el("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: () => take(picker.files) });
  const choose = button("Choose a file", () => picker.click(), { kind: "primary" });
  const problem = el("p", { class: "problem", role: "alert" });
  const evidence = el("div", { class: "row even" });
  const text = "Choose a game’s downloaded record, or drop it here, to watch it move by move. The server plays it through, and keeps no copy.";
  showNotice(root, "Open a record", text, choose, picker, problem, evidence);

  addEventListener("dragover", (drag) => choose.isConnected && drag.preventDefault(), { signal });
  addEventListener("drop", drop, { signal });
  // An opened file stays with its place in the history, for Back and a reload.
  const kept = history.state;
  if (kept?.bytes) whileBusy(choose, () => open(new File([kept.bytes], kept.name), seatInAddress()));

  /** @param {DragEvent} dropped */
  function drop(dropped) {
    dropped.preventDefault();
    if (choose.isConnected) take(dropped.dataTransfer?.files);
  }

  /** @param {FileList | null | undefined} files */
  function take(files) {
    const file = files?.[0];
    // So that the same file, mended, can be chosen again.
    picker.value = "";
    if (file) whileBusy(choose, () => open(file));
  }

  /** @param {File} file @param {number | null} seat */
  async function open(file, seat = null) {
    fill(problem);
    fill(evidence);
    try {
      if (file.size > MOST_BYTES) throw new Error("It is larger than 4 MiB, the most that can be opened here.");
      if (!file.size) throw new Error("It is empty.");
      const { record, ...replay } = await fetchReplay("replays", { body: file }, seat);
      // Its bytes, since Chromium loses a File in the history on going back.
      const kept = { name: file.name, bytes: await file.arrayBuffer() };
      await view(root, { ...fileSource(record, file), kept }, replay, seat, signal);
    } catch (error) {
      fill(problem, el("bdi", file.name), ` can’t be opened. ${messageOf(error)}`);
      // Most of the check needs no server, so it is a second opinion on a record that the server refuses.
      const record = file.size <= MOST_BYTES && (await readJson(file).catch(() => null));
      fill(evidence, record?.format === "cardhall.record" && checkDealButton(fileSource(record, file)));
    }
  }
}

function seatInAddress() {
  const asked = new URLSearchParams(location.search).get("seat") ?? "";
  return /^\d{1,3}$/.test(asked) ? Number(asked) : null;
}

/** Rejects a bad byte: mended, it could make a fair deal read as rigged. @param {File} file */
const readJson = async (file) => JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()));

/** @param {GameRecord} record @param {File} file @returns {Source} */
const fileSource = (record, file) => ({ room: null, file, record: async () => record, replay: (seat) => fetchReplay("replays", { body: file }, seat) });

/** @param {HTMLElement} root @param {Source} source @param {Replay} replay @param {number | null} seat For whom it was fetched. @param {AbortSignal} signal */
async function view(root, source, replay, seat, signal) {
  const moments = momentsOf(replay);
  if (!moments.length) throw new Error("This game ended before any cards were dealt.");
  const reviewing = new URLSearchParams(location.search).has("review");
  const [loaded, review, offered] = await Promise.all([loadGame(replay.state.game), reviewing ? import("../review/review.js") : null, fetchOffers()]);
  if (signal.aborted) return loaded.sheet?.remove();
  signal.addEventListener("abort", () => loaded.sheet?.remove());
  showViewer(root, source, moments, seat, { ...loaded, playsOn: offered("play_on", loaded.game), mountReview: review?.mountReview }, signal);
}
