// The table's size and place. Panning is the browser's own scrolling.
import { all, first } from "./page.js";

/** In pixels to a unit of the drawing, where a square is 40 units or more. */
const LARGEST_FIT = 1.6;
const LARGEST = 2.4;
const FINGER_SIZED = 1.15;

/** @typedef {{x: number, y: number}} Point */

/** The scale that the reader chose; with 0 the table fits its frame. */
let chosen = 0;
let scale = 1;
let stacked = false;
let arrangedFor = "";
/** Where things were before a swap. @type {Map<string | null, Point>} */
let landmarks = new Map();
let scrolled = { left: 0, top: 0 };

export const pane = () => /** @type {HTMLElement} */ (first("#pane"));
const fields = () => [...pane().querySelectorAll("svg")];

/** @param {Element} element */
export function centre(element) {
  const box = element.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {boolean} inColumn */
function fittingScale(inColumn) {
  const sizes = fields().map((field) => field.viewBox.baseVal);
  /** @type {(lengths: number[], added: boolean) => number} */
  const span = (lengths, added) =>
    added ? lengths.reduce((sum, length) => sum + length, 0) : Math.max(...lengths);
  const [widths, heights] = [sizes.map((it) => it.width), sizes.map((it) => it.height)];
  const [columns, rows] = inColumn ? [1, sizes.length] : [sizes.length, 1];
  const room = pane().getBoundingClientRect();
  const caption = first("#pane figcaption")?.offsetHeight ?? 0;
  const across = (room.width - 8 * columns) / span(widths, !inColumn);
  const down = (room.height - (caption + 8) * rows + 4) / span(heights, inColumn);
  return Math.min(across, down, LARGEST_FIT);
}

/** Two fields go side by side or in a column, whichever is larger. A tap never changes that. */
function arrange() {
  const frame = `${pane().offsetWidth} ${pane().offsetHeight}`;
  if (frame !== arrangedFor)
    stacked = fields().length > 1 && fittingScale(true) > fittingScale(false);
  arrangedFor = frame;
  first("#pane .fields")?.classList.toggle("stacked", stacked);
}

function resize() {
  arrange();
  const fitting = fittingScale(stacked);
  if (chosen <= fitting + 0.01) chosen = 0;
  scale = chosen || fitting;
  for (const field of fields()) field.style.width = `${field.viewBox.baseVal.width * scale}px`;
  first("#zoom-out")?.setAttribute("aria-disabled", String(!chosen));
  first("#zoom-in")?.setAttribute("aria-disabled", String(scale >= LARGEST));
  queueMicrotask(() => document.dispatchEvent(new Event("zoomed")));
}

/**
 * Keeps what is under `point` there. Returns whether anything changed.
 * @param {number} factor
 * @param {Point} point
 */
export function zoomBy(factor, point = centre(pane())) {
  const [field] = fields();
  const [before, was] = [field.getBoundingClientRect(), scale];
  chosen = Math.min(scale * factor, LARGEST);
  resize();
  const [after, grown] = [field.getBoundingClientRect(), scale / was];
  pane().scrollBy(
    after.x + (point.x - before.x) * grown - point.x,
    after.y + (point.y - before.y) * grown - point.y,
  );
  return scale !== was;
}

/** @param {Point} point */
export const zoomForFingers = (point) => zoomBy(Math.max(1, FINGER_SIZED / scale), point);

/** @param {Element} element */
function isInView(element) {
  const [{ x, y }, room] = [centre(element), pane().getBoundingClientRect()];
  return x > room.left && x < room.right && y > room.top && y < room.bottom;
}

/** Shows the whole table if there are places to tap and none of them is in view. */
export function revealTargets() {
  const targets = all("a:not(.stale)", pane());
  if (targets.length && !targets.some(isInView)) zoomBy(0);
}

/** @returns {[string | null, Point][]} */
function labelledPlaces() {
  return all("[role=img]", pane()).map((thing) => [
    thing.getAttribute("aria-label"),
    centre(thing),
  ]);
}

function remember() {
  scrolled = { left: pane().scrollLeft, top: pane().scrollTop };
  landmarks = new Map(chosen ? labelledPlaces() : []);
}

const frameWatcher = new ResizeObserver(resize);

/** A table that grew to the left or upward has shifted, so a piece that stayed is the anchor. */
function restore() {
  first("#board")?.classList.add("zooms");
  resize();
  pane().scrollTo(scrolled);
  const [label, now] = (chosen && labelledPlaces().find(([name]) => landmarks.has(name))) || [];
  const was = label && landmarks.get(label);
  if (was && now) pane().scrollBy(now.x - was.x, now.y - was.y);
  frameWatcher.disconnect();
  frameWatcher.observe(/** @type {HTMLElement} */ (pane().parentElement));
}

document.addEventListener("swapping", remember);
document.addEventListener("swapped", restore);
restore();
