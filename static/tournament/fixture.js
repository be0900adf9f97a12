/** What a tournament adds to the page of one of its rooms. */
import { el } from "../lib/dom.js";
import { nameAt } from "../lib/seats.js";
import { roomUrl, tournamentUrl } from "../lib/urls.js";
import { listed } from "../lib/words.js";
import { setTitle } from "../ui/attention.js";
import { follow } from "./following.js";
import { isOver, roundInPlay } from "./reading.js";
import { FORFEITS, progressOf, prospectOf, tickCountdowns, timeToArrive, titleOf } from "./words.js";
import "./sheet.js";

/** @import { RoomState } from "../lib/types.js" */

/** @type {Record<string, string>} */
const REASONS = {
  adjudicated: "The game was stopped, and scored as it stood.",
  called_off: "The tournament was cancelled, so this game does not count.",
  restored: "The server came back from a backup, so this game is dealt again at a new table.",
};

/** @type {import("../room/types.js").Attend} */
export function attend({ tournament: code, round, table }, game, redraw, signal) {
  const following = follow(code, redraw, signal);
  tickCountdowns(signal);
  let unseen = document.hidden;
  /** @type {RoomState | undefined} */
  let latest;
  const seen = () => {
    if (unseen && !latest?.legal.length) setTitle(game.title);
    unseen = false;
  };
  document.addEventListener("visibilitychange", seen, { signal });

  /** @param {RoomState} state @param {string} kind */
  function ownTable(state, kind) {
    const room = following.state?.me?.room;
    return room && room !== state.room ? el("a", { class: ["button", kind], href: roomUrl(room), "data-key": "own table" }, "Go to your table") : null;
  }

  return {
    calls(state) {
      latest = state;
      return unseen && !state.outcome && state.seat !== null;
    },
    strip(state) {
      const known = following.state;
      return el(
        "div",
        { class: "fixture-strip", "data-key": "tournament" },
        el(
          "a",
          { href: tournamentUrl(code) },
          el("span", el("strong", known ? titleOf(known, game.title) : "Tournament"), el("small", `Round ${round}${known ? ` of ${known.rounds}` : ""} · table ${table}`)),
          el("span", { class: "go" }, "Standings"),
        ),
        ownTable(state, "primary"),
      );
    },
    waiting: () => following.state && el("p", { class: "soft" }, timeToArrive(following.state)),
    whyItEnded(state) {
      const { forfeits = [] } = state.tournament ?? {};
      const reason = state.outcome?.reason ?? "";
      const gone = forfeits.flatMap((why, seat) => (why === reason ? (seat === state.seat ? "You" : (state.kept[seat]?.name ?? nameAt(state, seat))) : []));
      return ["no_show", "withdrawn"].includes(reason) && gone.length ? `${listed(gone)} ${FORFEITS[reason]}, and forfeited.` : (REASONS[reason] ?? null);
    },
    onward(state) {
      const known = following.state;
      const [own, elsewhere] = [known?.me?.standing, ownTable(state, "primary")];
      const current = known && (isOver(known) || known.round > round || known.me?.room !== state.room);
      const [stage, detail] = known ? progressOf(known) : ["", []];
      return el(
        "div",
        { class: "fixture-onward", "data-key": "onward" },
        current && own && el("p", prospectOf(known, own)),
        known && !isOver(known) && el("p", { class: "soft" }, roundInPlay(known) && `${stage}: `, detail),
        elsewhere,
        el("a", { class: ["button", !elsewhere && "primary"], href: tournamentUrl(code) }, known && isOver(known) ? "See the final standings" : "Back to the standings"),
      );
    },
  };
}
