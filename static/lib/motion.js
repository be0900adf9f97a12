/** Moves pieces across a table. The page is drawn first and animated after, so nothing waits on motion. */

/** @typedef {{left: number, top: number, width: number, height: number}} Box */
/** @typedef {{delay?: number, duration?: number}} Timing */

const EASE = "cubic-bezier(0.4, 0, 0.2, 1)";

/** Whether anyone is there to see motion, and wants to. */
export function motionWanted() {
  return !document.hidden && !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * The visible elements marked `data-spot`, by that name, with their boxes relative to `frame`.
 * Survey before and after drawing to learn where a piece was and where it went.
 * @param {Element} frame
 * @returns {Map<string, Box & {element: Element}>}
 */
export function survey(frame) {
  const origin = frame.getBoundingClientRect();
  const spots = new Map();
  for (const element of frame.querySelectorAll("[data-spot]")) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const box = { left: left - origin.left, top: top - origin.top, width, height, element };
    if (width) spots.set(element.getAttribute("data-spot"), box);
  }
  return spots;
}

/**
 * Flies a stand-in for a piece between two boxes, then removes it. It lifts first, to catch the eye.
 * @param {Element} layer A positioned element that covers the surveyed frame.
 * @param {HTMLElement} piece
 * @param {Box} from
 * @param {Box} to
 * @param {Timing} [timing]
 */
export function fly(layer, piece, from, to, { delay = 0, duration = 750 } = {}) {
  piece.style.position = "absolute";
  for (const side of /** @type {const} */ (["left", "top", "width", "height"])) {
    piece.style[side] = `${from[side]}px`;
  }
  layer.append(piece);
  const landed = placing(from, to);
  const frames = [
    { transform: "none", easing: "ease-out" },
    { transform: "translateY(-6px) scale(1.12)", offset: 0.25, easing: EASE },
    { transform: landed, opacity: 1, offset: 0.9 },
    { transform: landed, opacity: 0 },
  ];
  const flight = piece.animate(frames, { delay, duration, fill: "both" });
  flight.onfinish = flight.oncancel = () => piece.remove();
}

/**
 * Slides an element that is already in its place `to` in from another box. It is unseen until it starts.
 * @param {Box & {element: Element}} to
 * @param {Box} from
 * @param {Timing} [timing]
 */
export function slideIn(to, from, { delay = 0, duration = 380 } = {}) {
  const frames = [
    { transform: placing(to, from), opacity: 0, zIndex: 3 },
    { opacity: 1, offset: 0.2 },
    { transform: "none", zIndex: 3 },
  ];
  to.element.animate(frames, { delay, duration, easing: EASE, fill: "backwards" });
}

/** Swells an element for a moment, as when something lands on it. @param {Element} element @param {Timing} [timing] */
export function pulse(element, { delay = 0, duration = 320 } = {}) {
  element.animate({ scale: [1, 1.28, 1] }, { delay, duration, easing: "ease-out" });
}

/** The transform that centres one box on another and fits it inside. @param {Box} box @param {Box} onto */
function placing(box, onto) {
  const across = onto.left + onto.width / 2 - (box.left + box.width / 2);
  const down = onto.top + onto.height / 2 - (box.top + box.height / 2);
  const scale = Math.min(onto.width / box.width, onto.height / box.height);
  return `translate(${across}px, ${down}px) scale(${scale})`;
}
