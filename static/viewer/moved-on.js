/** Tells someone who is watching a room's replay that its table, or its tournament, has moved on. */
import { el, fill } from "../lib/dom.js";
import { Connection } from "../net/connection.js";
import { identity } from "../net/identity.js";
import { wayToNextRoom } from "../room/rematch.js";
import { ownSeat } from "../room/scene.js";
import { Story } from "../room/story.js";
import { chime } from "../ui/attention.js";
import { announce } from "../ui/messages.js";
import { whenLoaded } from "../ui/on-demand.js";

/** A strip, empty until there is a next room. @param {string} room @param {AbortSignal} signal */
export function movedOnStrip(room, signal) {
  const strip = el("div", { class: "standing moved-on" });
  const [me, story] = [identity(), new Story()];
  const ignore = () => {};
  const connection = new Connection(room, me, { changed, presence: ignore, linked: ignore, refused: ignore, ended: ignore });
  let firstLook = true;
  signal.addEventListener("abort", () => connection.close());

  /** @param {import("../lib/types.js").GameEvent[]} events */
  function changed(events) {
    const [{ state }, news] = [connection, !firstLook];
    firstLook = false;
    if (!state?.next_room) return;
    connection.close();
    // To a stranger with a link to the replay, an old rematch is nothing.
    if (!news && ownSeat({ state, me }) === null && state.host !== me?.player) return;
    story.add(events, null, state);
    const text = `The table has moved on to ${story.anotherGame ? "another game" : "a rematch"}.`;
    fill(strip, el("p", text), wayToNextRoom({ state, me, story }, state.next_room));
    announce(text);
    if (news) chime();
  }

  return strip;
}

/** Names a game's tournament, and leads back to it. @param {import("../lib/types.js").RoomState} state @param {import("../lib/types.js").GameInfo} game @param {AbortSignal} signal */
export function tournamentStrip(state, game, signal) {
  const strip = el("div", { class: "standing moved-on", "data-keep": true });
  whenLoaded(import("../tournament/fixture.js"), ({ attend }) => {
    if (!state.tournament || signal.aborted) return;
    const draw = () => fill(strip, fixture.strip(state));
    const fixture = attend(state.tournament, game, draw, signal);
    draw();
  });
  return strip;
}
