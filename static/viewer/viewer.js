/** The replay viewer: the table at one position, with the log and the chart in step. */
import { isRoomEvent, roomPart } from "../events/reading.js";
import { Narrator } from "../events/wording.js";
import { showRules } from "../games/rules.js";
import { el, fill } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { nameAt, verdict } from "../lib/seats.js";
import { HOME, roomUrl, siteUrl } from "../lib/urls.js";
import { scoreChart } from "../replay/chart.js";
import { checkDealButton } from "../replay/deal-check.js";
import { downloadLink, momentsOf, placeOf } from "../replay/source.js";
import { strikeOut } from "../room/feed.js";
import { TableHost } from "../room/table-host.js";
import { setTitle } from "../ui/attention.js";
import { button } from "../ui/button.js";
import { copyLink } from "../ui/clipboard.js";
import { iconButton } from "../ui/icons.js";
import { announce, complain, toast } from "../ui/messages.js";
import { themeSwitch, topBar } from "../ui/top-bar.js";
import { movedOnStrip, tournamentStrip } from "./moved-on.js";
import { offerToPlayOn, tryAgain } from "./play-on.js";
import { Transport } from "./transport.js";

/** @import { Moment, Source } from "../replay/types.js" */

// Safari throws if the address is changed too often, as scrubbing would.
const ADDRESS_DELAY_MS = 300;
const READ_ONLY = "This is a replay.";

/**
 * @param {HTMLElement} root
 * @param {Source} source
 * @param {Moment[]} moments At least one.
 * @param {number | null} seat Whose layouts they have, and whose hand is shown first.
 * @param {Awaited<ReturnType<typeof import("../room/table-host.js").loadGame>> & {playsOn: boolean, mountReview?: typeof import("../review/review.js").mountReview}} loaded
 * @param {AbortSignal} signal
 */
export function showViewer(root, source, moments, seat, { game, module, playsOn, mountReview }, signal) {
  const { room } = source;
  const readOnly = playsOn ? `${READ_ONLY} Choose “Play on from here” to try a move.` : READ_ONLY;
  const end = moments[moments.length - 1];
  const table = new TableHost(module, { game, send: () => refuse(readOnly), hint: () => Promise.reject(new Error(readOnly)), gameTime: () => onShow.state.t });
  const transport = new Transport(moments.length - 1, show, signal);
  const chart = mountReview ? null : scoreChart(moments, { width: 250, height: 130, lowestWins: game.lowest_wins });
  /** A layout is made for one viewer, so each seat's are fetched when it is first chosen. */
  const bySeat = new Map([[seat, moments]]);
  let shown = -1;
  let onShow = end;
  let addressTimer = 0;

  const seats = el(
    "select",
    { onchange: changeSeat },
    el("option", "Nobody (as a spectator)"),
    end.state.seats.map((_, index) => el("option", { selected: index === seat }, nameAt(end.state, index))),
  );
  const narrator = new Narrator(table);
  const lines = moments.map(({ state, event }, at) => {
    const text = [narrator.line(event, state), state.outcome && `${verdict(state, state.outcome, game)}.`, !isRoomEvent(event) && table.explainResult(state)].filter(Boolean).join(" ");
    return el("li", { class: isRoomEvent(event) && "aside", hidden: !text, onclick: () => transport.seek(at) }, text);
  });
  const undone = new Set(moments.flatMap(({ event }) => roomPart(event).undone ?? []));
  lines.filter((_, at) => undone.has(moments[at].event.seq)).forEach(strikeOut);
  const log = el("ol", { class: "log", tabindex: 0, "aria-label": "Game log" }, lines);
  const review = mountReview?.({ source, game, moments, lines, seat, go, redraw, tryAgain: playsOn ? retry : null }, signal);
  const page = review ? "review" : "replay";
  const toReview = el("button", { class: "button quiet to-review", onclick: () => turnTo("review") }, "Review");

  setTitle(`${game.title} ${page}`);
  fill(
    root,
    topBar(
      el("div", { class: "place" }, el("h1", game.title), el("span", { class: "tag" }, review ? "Review" : "Replay")),
      !review && end.state.reviewable && toReview,
      room && iconButton("copy", "Copy a link to this position", { onclick: () => copyLink(link(page)) }),
      iconButton("help", "How to play", { onclick: () => showRules(game) }),
      themeSwitch(),
    ),
    el(
      "main",
      { class: ["room replay", review && "reviewing"], tabindex: -1 },
      room && (end.state.tournament ? tournamentStrip(end.state, game, signal) : movedOnStrip(room, signal)),
      transport.element,
      el("div", { class: "stage felt" }, table.element),
      el(
        "aside",
        { class: "side" },
        review?.summary,
        el("label", { class: "field" }, el("span", "See the hand of"), seats),
        log,
        chart?.element,
        el("div", { class: "replay-actions" }, playsOn && button("Play on from here", playOn), checkDealButton(source)),
        el(
          "div",
          { class: "replay-links" },
          room && [downloadLink(room), el("a", { href: roomUrl(room) }, "Result")],
          !room && el("a", { href: siteUrl("?replay") }, "Open another record"),
        ),
      ),
      review?.dock,
    ),
  );
  // Anything but a position in the address means the deal.
  transport.seek(placeOf(moments, Number(location.hash.slice(1))));
  root.querySelector("main")?.focus({ preventScroll: true });
  const resizes = new ResizeObserver(followInLog);
  resizes.observe(log);
  signal.addEventListener("abort", () => {
    clearTimeout(addressTimer);
    resizes.disconnect();
    table.unmount();
  });

  /** @param {number} at */
  function show(at) {
    if (at !== shown) {
      draw(moments[at], at > 0 && at === shown + 1);
      lines[shown]?.removeAttribute("aria-current");
      lines[at].setAttribute("aria-current", "step");
      if (!transport.playing) announce(lines[at].textContent ?? "");
      chart?.point(moments[at].moves);
      review?.show(at);
      shown = at;
      followInLog();
      updateAddress();
    }
    return `Move ${moments[at].moves} of ${end.moves}`;
  }

  /** @param {Moment} moment @param {boolean} follows Whether it comes straight after the last one shown. */
  function draw(moment, follows) {
    const { state, event, hands } = (onShow = moment);
    // A table remembers the moves that it was shown, which after a jump would be the wrong ones.
    if (!follows || roomPart(event).undone) table.unmount();
    const seen = { ...state, seat, private: seat === null ? null : hands[seat], legal: [], replay: true, better: review?.betterAt(state.seq, seat) };
    table.render(seen, follows && !isRoomEvent(event) ? [event] : []);
  }

  function redraw() {
    draw(moments[shown], false);
  }

  /** @param {number} at @param {number} [hand] A seat whose hand to show there. */
  function go(at, hand) {
    transport.seek(at);
    if (hand === undefined || hand + 1 === seats.selectedIndex) return;
    seats.selectedIndex = hand + 1;
    changeSeat();
  }

  /** @param {number} sitter */
  function retry(sitter) {
    transport.pause();
    writeAddress();
    return tryAgain(source, game, onShow.state, sitter, signal).catch(complain);
  }

  function followInLog() {
    const line = lines[shown];
    if (!line.hidden) log.scrollTop = line.offsetTop - (log.clientHeight - line.offsetHeight) / 2;
  }

  async function changeSeat() {
    const index = seats.selectedIndex;
    const wanted = index ? index - 1 : null;
    try {
      if (game.layout && !bySeat.has(wanted)) bySeat.set(wanted, momentsOf(await source.replay(wanted)));
    } catch (error) {
      if (signal.aborted || seats.selectedIndex !== index) return;
      seats.selectedIndex = (seat ?? -1) + 1;
      return complain(error);
    }
    if (signal.aborted || seats.selectedIndex !== index) return;
    seat = wanted;
    moments = bySeat.get(seat) ?? moments;
    redraw();
    updateAddress();
  }

  function playOn() {
    transport.pause();
    const { state } = onShow;
    if (state.outcome) toast("The game is over here. Step back to a position that you want to play.");
    else offerToPlayOn(source, game, state, seat);
  }

  /** @param {string} other */
  function turnTo(other) {
    writeAddress();
    navigate(link(other), source.kept);
  }

  /** @param {string} to The replay or the review. */
  function link(to) {
    return `${room ? roomUrl(room) : HOME.href}?${to}${seat === null ? "" : `&seat=${seat}`}#${onShow.state.seq}`;
  }

  function updateAddress() {
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(writeAddress, ADDRESS_DELAY_MS);
  }

  function writeAddress() {
    history.replaceState(source.kept ?? null, "", link(page));
  }
}

/** @param {string} message @returns {Promise<import("../lib/types.js").Result>} */
async function refuse(message) {
  toast(message);
  return { type: "result", id: "", ok: false, duplicate: false, error: { code: "wrong_status", message } };
}
