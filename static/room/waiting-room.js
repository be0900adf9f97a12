/** Before the deal: the invitation, the seats, and the start. */
import { showRules } from "../games/rules.js";
import { el, fill } from "../lib/dom.js";
import { navigate } from "../lib/router.js";
import { SITE } from "../lib/site.js";
import { HOME } from "../lib/urls.js";
import { counted, listedBriefly } from "../lib/words.js";
import { mustSignIn } from "../net/identity.js";
import { button } from "../ui/button.js";
import { nameForm, signInLink } from "../ui/forms.js";
import { complain } from "../ui/messages.js";
import { goAndSit, seekMatch } from "./arrival.js";
import { commandButton } from "./command-button.js";
import { invitation, search } from "./invitation.js";
import { isAway, isBarred, isHost, may } from "./scene.js";
import { isMatched, isSeeking } from "./search.js";
import { choosesPartners, claimHostButton, seatList } from "./seats.js";

/** @import { Scene } from "./scene.js" */

/** The form and the link are made once, so that someone else's arrival never wipes a half-typed name. @param {Scene} first */
export function waitingRoom(first) {
  const heading = el("h2");
  const seats = el("div", { class: "stack", "data-keep": true });
  const watch = () => {
    watching = true;
    update(latest);
  };
  const door = el(
    "div",
    { class: "door stack" },
    nameForm("Take a seat", () => goAndSit(first.state.room)),
    button("Just watch", watch, { kind: "quiet" }),
  );
  const searching = first.state.quick ? search(first) : null;
  const inviting = invitation(first);
  const learn = button("Learn the game", () => showRules(first.game), { kind: "quiet learn", glyph: "help" });
  const element = el("div", { class: "waiting-room" }, searching, inviting, el("section", { class: "panel stack" }, heading, door, seats, learn));
  let watching = false;
  let latest = first;

  /** @param {Scene} scene */
  function update(scene) {
    latest = scene;
    const { state, connection, me } = scene;
    const canSit = state.seat === null && !isBarred(scene) && state.seats.some((seat, index) => !seat && [undefined, me?.player].includes(state.kept[index]?.player));
    const seeking = isSeeking(state.room);
    // Any of the kept seats may be that of a visitor who has yet to sign in.
    const mayBeExpected = mustSignIn() && state.seats.includes(null);
    door.hidden = !(canSit || mayBeExpected) || watching || seeking || scene.arriving || isHost(scene);
    element.classList.toggle("invited", !door.hidden);
    element.classList.toggle("guest", state.seat !== null && !isHost(scene) && !searching);
    if (searching) searching.hidden = !seeking;
    inviting.hidden = seeking || isMatched(state) || isClosedTable(scene) || isBarred(scene);
    element.classList.toggle("alone", inviting.hidden && !seeking);
    heading.textContent = door.hidden ? "At the table" : mustSignIn() ? `Sign in to play ${scene.game.title}` : `You’re invited to ${scene.game.title}`;
    const sit = () => {
      if (isHost(scene)) return connection.join();
      watching = false;
      update(latest);
      return SITE.ownSignIn ? connection.join() : door.querySelector("input")?.focus();
    };
    fill(
      seats,
      seatList(scene),
      door.hidden && el("p", { class: "soft" }, outlook(scene, canSit)),
      scene.fixture?.waiting(),
      state.draw_seats && el("p", { class: "soft" }, choosesPartners(scene) ? "Who goes first is drawn by lot. Partners stay together." : "Seats are drawn by lot at the deal."),
      el(
        "div",
        { class: "row even next-step", "data-key": "next step" },
        !state.quick && commandButton(scene, "start", { kind: "primary", disabled: missing(scene) > 0, question: startQuestion(scene) }),
        canSit && !mayBeExpected && door.hidden && !seeking && !scene.arriving && button("Take a seat", sit),
        mayBeExpected && door.hidden && signInLink(),
        may(scene, "leave") && !seeking && !state.refereed && waysOut(scene),
      ),
      !state.quick && claimHostButton(scene),
      commandButton(scene, "abort", { kind: "quiet" }),
    );
  }

  return { element, update };
}

/** Those who were matched, or seated by the site, have nobody to invite, and no host to free a seat. @param {Scene} scene */
const isClosedTable = ({ state }) => state.host === null && state.kept.every(Boolean);

/** A stranger may never come to a rematch, so leaving one leads somewhere else. @param {Scene} scene */
function waysOut(scene) {
  const { state, connection } = scene;
  const leave = async () => (await connection.send({ type: "leave" })).ok;
  if (!isClosedTable(scene)) return button("Leave", leave, { name: "Leave seat" });
  const seekAnother = async () => (await leave()) && seekMatch(state.game, state.seats.length).catch(complain);
  const goHome = async () => (await leave()) && navigate(HOME.href);
  return [button("Find another opponent", seekAnother), button("Leave", goHome, { name: "Leave seat" })];
}

/** A continued game has a hand for every seat, and a quick one starts only when full. @param {Scene} scene */
function missing({ state, game }) {
  return (state.continued || state.quick ? state.seats.length : game.min_seats) - state.seats.filter(Boolean).length;
}

/** Those whose kept seats are still empty. @param {Scene} scene */
const awaited = ({ state }) => state.kept.flatMap((kept, index) => (kept && !state.seats[index] ? kept.name : []));

/** Starting drops the empty seats, kept ones too. @param {Scene} scene */
function startQuestion(scene) {
  const names = awaited(scene);
  const text = "A seat is kept for them. If you start now, they can only watch this game.";
  return names.length ? { title: `Start without ${listedBriefly(names)}?`, text, yes: "Start without them" } : undefined;
}

/** What the room is waiting for. @param {Scene} scene @param {boolean} canSit */
function outlook(scene, canSit) {
  const { state } = scene;
  if (awaited(scene).length) return `Waiting for ${listedBriefly(awaited(scene))}.`;
  if (state.seat === null && !isHost(scene) && !canSit && !isBarred(scene)) return "Every seat is taken. Stay, and you can watch the game.";
  if (state.ready_check) return "Making sure that everyone is still there…";
  if (state.quick || state.host === null) return "The game starts by itself once every seat is taken.";
  if (missing(scene) > 0) return `Waiting for ${counted(missing(scene), "more player")}.`;
  if (!isHost(scene)) return state.host && isAway(scene, state.host) ? "Waiting for the host, who is away." : "Waiting for the host to start.";
  const away = state.seats.flatMap((seat) => (seat && !seat.bot && isAway(scene, seat.player) ? seat.name : []));
  if (away.length) return `${listedBriefly(away)} ${away.length > 1 ? "are" : "is"} away. You can wait, or start anyway.`;
  return state.seats.includes(null) ? "Start now, or wait for more." : "Everyone is here.";
}
