/** Before the deal: the invitation, the seats, and the start. */
import { el, fill } from "../lib/dom.js";
import { optionText, simpleOptions } from "../lib/schema.js";
import { roomUrl } from "../lib/urls.js";
import { counted, listed } from "../lib/words.js";
import { button } from "../ui/button.js";
import { copyLink } from "../ui/clipboard.js";
import { nameForm } from "../ui/forms.js";
import { goAndSit } from "./arrival.js";
import { isHost, isMember } from "./scene.js";
import { claimHostButton, seatList } from "./seats.js";

/** @import { Scene } from "./scene.js" */

/** The form and the link are made once, so that someone else's arrival never wipes a half-typed name. @param {Scene} first */
export function waitingRoom(first) {
  const heading = el("h2");
  const seats = el("div", { class: "stack" });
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
  const element = el("div", { class: "waiting-room" }, invitation(first), el("section", { class: "panel stack" }, heading, door, seats));
  let watching = false;
  let latest = first;

  /** @param {Scene} scene */
  function update(scene) {
    latest = scene;
    const { state, connection, me } = scene;
    const canSit = state.seat === null && state.seats.some((seat, index) => !seat && [undefined, me?.player].includes(state.kept[index]?.player));
    door.hidden = !canSit || watching || scene.arriving || isHost(scene);
    element.classList.toggle("invited", !door.hidden);
    heading.textContent = door.hidden ? "At the table" : `You’re invited to ${scene.game.title}`;
    const sit = () => {
      if (isHost(scene)) return connection.join();
      watching = false;
      update(latest);
      return door.querySelector("input")?.focus();
    };
    fill(
      seats,
      seatList(scene),
      door.hidden && el("p", { class: "soft" }, outlook(scene, canSit)),
      el(
        "div",
        { class: "row even next-step" },
        isHost(scene) && button("Start the game", () => connection.send({ type: "start" }), { kind: "primary", disabled: missing(scene) > 0 }),
        canSit && door.hidden && !scene.arriving && button("Take a seat", sit),
        state.seat !== null && button("Leave", () => connection.send({ type: "leave" }), { name: "Leave seat" }),
      ),
      claimHostButton(scene),
    );
  }

  return { element, update };
}

/** @param {Scene} scene */
const missing = ({ state, game }) => game.min_seats - state.seats.filter(Boolean).length;

/** What the room is waiting for. @param {Scene} scene @param {boolean} canSit */
function outlook(scene, canSit) {
  const { state } = scene;
  const awaited = state.kept.flatMap((kept, index) => (kept && !state.seats[index] ? kept.name : []));
  if (awaited.length) return `Waiting for ${listed(awaited)}.`;
  if (!isMember(scene) && !canSit) return "Every seat is taken. Stay, and you can watch the game.";
  if (missing(scene) > 0) return `Waiting for ${counted(missing(scene), "more player")}.`;
  if (!isHost(scene)) return "Waiting for the host to start.";
  return state.seats.includes(null) ? "Start now, or wait for more." : "Everyone is here.";
}

/** @param {Scene} scene */
function invitation({ state, game }) {
  const link = roomUrl(state.room);
  const address = el("input", { readonly: true, value: link, "aria-label": "Invite link" });
  address.addEventListener("focus", () => address.select());
  const settings = simpleOptions(game.options).map(({ name, title }) => `${title}: ${optionText(state.options[name])}`);
  return el(
    "section",
    { class: "invitation stack" },
    el("h2", "Invite your friends"),
    el("p", "Send the link, or read out the code."),
    el(
      "p",
      { class: "code", role: "img", "aria-label": `Room code ${[...state.room].join(" ")}` },
      [...state.room].map((letter) => el("span", letter)),
    ),
    el("div", { class: "row joined" }, address, button("Copy link", () => copyLink(link), { kind: "primary", glyph: "copy" })),
    el(
      "ul",
      { class: "settings", "aria-label": "Settings" },
      [state.public ? "Public table" : "Private table", ...settings].map((text) => el("li", text)),
    ),
  );
}
