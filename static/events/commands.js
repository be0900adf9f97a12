/** The room's commands, as the page words them. Who may send which is the server's to say, in `state.commands`. */

/** @import { GameEvent, RoomState } from "../lib/types.js" */

/**
 * @typedef {object} Wording
 * @property {(who: string, event: GameEvent, asker: number | null) => string} [line] Its event in the log. `asker` last asked for a take-back.
 * @property {string} [label] Its button.
 * @property {import("../ui/icons.js").IconName} [glyph]
 * @property {boolean} [menu] Whether the button is in the table menu, in the order below.
 * @property {{title: string, text: string, yes: string}} [question] Asked before it is sent.
 * @property {Wording} [undealt] What is worded otherwise before the deal.
 * @property {(state: RoomState) => boolean} [when] Hides a button that is open to the viewer, but of no use now.
 */

/** @param {string} who @param {string} before */
export const handOverLine = (who, before) => `${who} took over the hand of ${before}.`;

/** @type {Record<string, Wording>} */
export const COMMANDS = {
  join: { line: (who, { replaces }) => (replaces ? handOverLine(who, replaces) : `${who} sat down.`) },
  change_seat: { line: (who) => `${who} changed seats.` },
  add_bot: { line: (who) => `${who} joined the table.` },
  kick: { line: (who) => `${who} was removed by the host.` },
  cover: { line: (who) => `The table goes on without ${who}, who can come back.` },
  offer_seat: { line: () => "A bot’s seat is open to anyone watching." },
  start: { line: () => "The game began.", label: "Start the game" },
  claim_host: { line: (who) => `${who} is now the host.`, label: "The host is away: take over", glyph: "crown" },
  chat: {},
  rematch: { line: (who, { game }) => `${who} ${game ? "chose another game" : "asked for a rematch"}.`, label: "Rematch" },
  pause: { line: (who) => `${who} paused the game.`, label: "Pause", glyph: "pause", menu: true },
  resume: { line: (who) => `${who} resumed the game.`, label: "Resume", glyph: "play", menu: true },
  take_back: {
    line: (who) => `${who} asked to take back a move.`,
    label: "Take back",
    glyph: "undo",
    menu: true,
    when: ({ seat, take_back, may_take_back }) => !take_back && may_take_back.some((each) => each === seat),
  },
  answer_take_back: { line: (who, { agree, seat }, asker) => `${who} ${agree ? "agreed" : seat === asker ? "withdrew the request" : "declined"}.` },
  leave: {
    line: (who) => `${who} left their seat.`,
    label: "Leave seat",
    glyph: "leave",
    menu: true,
    question: { title: "Leave your seat?", text: "A bot plays for you until you take it back.", yes: "Leave" },
    when: ({ status }) => status !== "not_started",
  },
  resign: {
    line: (who) => `${who} resigned.`,
    label: "Resign",
    glyph: "flag",
    menu: true,
    question: { title: "Resign?", text: "You finish last, and cannot come back into this game.", yes: "Resign" },
  },
  abort: {
    line: () => "The host ended the game.",
    label: "End game",
    glyph: "stop",
    menu: true,
    question: { title: "End the game for everyone?", text: "It stops here, with no winner.", yes: "End the game" },
    undealt: { label: "Close the room", question: { title: "Close the room?", text: "No game is played, and nobody can join any more.", yes: "Close the room" } },
  },
  // The server's own doing.
  end: { line: () => "The site ended the game." },
  abandon: { line: () => "The game was closed, since everyone had left it long ago." },
  end_ready_check: { line: () => "" },
  close_room: { line: () => "The operator of this server closed the room." },
  redact: {},
  restore: { line: () => "The room came back from a backup." },
  call_time: { line: () => "The time to arrive ran out." },
  withdraw: { line: (who) => `${who} left the tournament and forfeited.` },
  adjudicate: { line: () => "The game was stopped, and scored as it stood." },
  call_off: { line: () => "The tournament was cancelled." },
  set_pace: {},
  unseal: {},
  forfeit: { line: (who) => `${who} ran out of time and forfeited.` },
};
