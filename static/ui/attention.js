/** Reaches a player who is looking elsewhere: the tab's title, its icon, and a chime. */
import { SITE } from "../lib/site.js";
import { browserShelf } from "../lib/storage.js";
import { siteUrl } from "../lib/urls.js";

const CHIME_HZ = [659, 880];
const ALARM_HZ = [988, 740, 988];
const GESTURES = ["click", "keydown"];
/** @type {AudioContext | undefined} */
let audio;
let hasBeenActive = false;
for (const gesture of GESTURES) addEventListener(gesture, () => (hasBeenActive = true), { once: true, capture: true });

/** @param {string} [place] @param {boolean} [yourTurn] */
export function setTitle(place, yourTurn = false) {
  document.title = [yourTurn && "▶ Your turn", place, SITE.name].filter(Boolean).join(" · ");
  const link = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
  const href = siteUrl(`static/art/${yourTurn ? "icon-turn" : "icon"}.svg`);
  if (link.href !== href) link.href = href;
}

export const isMuted = () => browserShelf.get("muted") === true;

/** @param {boolean} muted */
export function setMuted(muted) {
  browserShelf.set("muted", muted);
  chime();
}

/** Browsers allow sound only once it has been asked for during a click or a key press. @param {AbortSignal} signal */
export function unlockSound(signal) {
  for (const gesture of GESTURES) {
    addEventListener(gesture, () => isMuted() || speaker()?.resume(), { signal, capture: true });
  }
}

export const chime = () => play(CHIME_HZ);
export const alarm = () => play(ALARM_HZ);

/** @param {number[]} notes */
function play(notes) {
  const context = isMuted() ? undefined : speaker();
  if (!context) return;
  notes.forEach((frequency, index) => {
    const start = context.currentTime + index * 0.12;
    const tone = new OscillatorNode(context, { frequency });
    const fade = new GainNode(context, { gain: 0 });
    fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.12, start + 0.01);
    fade.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(fade).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  });
}

function speaker() {
  if (window.AudioContext && hasBeenActive) audio ??= new AudioContext();
  return audio;
}
