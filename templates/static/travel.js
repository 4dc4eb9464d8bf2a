// Things that fly between the hand and the table, and a table that grows without a jump.
import { all, first } from "./page.js";
import { draw, drawingsOf, fieldShapes, scene, squaresToScreen } from "./scene.js";
import { stampOf, thingOf, toScreen, wantsMotion } from "./scene.js";

/** On the screen: a thing's centre, and the pixels to a unit of its symbol.
 * @typedef {{x: number, y: number, scale: number}} Spot */

const FLIGHT = { duration: 200, easing: "ease-out" };

/** Before the last swap. @type {Map<string, Spot & {field: number}>} */
let spots = new Map();
/** @type {DOMMatrix[]} */
let grids = [];
/** @type {Element | undefined} */
let board;

/** @param {SVGUseElement} stamp */
export function spotOf(stamp) {
  const matrix = toScreen(stamp).translate(stamp.x.baseVal.value, stamp.y.baseVal.value);
  return { x: matrix.e, y: matrix.f, scale: Math.hypot(matrix.a, matrix.b) };
}

/** @param {Spot} spot */
export const placing = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;

/** A copy of a stamp above the whole page. The caller removes it. @param {SVGUseElement} stamp */
export function flyerOf(stamp) {
  const flyer = draw(document.body, "svg", { class: "flyer", "aria-hidden": "true" });
  draw(flyer, "use", { href: stamp.href.baseVal });
  return flyer;
}

/**
 * The stamp is faint in its place at once, while a copy flies there.
 * @param {SVGUseElement} stamp
 * @param {Spot} from
 */
export function flyTo(stamp, from) {
  const to = spotOf(stamp);
  if (!wantsMotion() || Math.hypot(to.x - from.x, to.y - from.y) < 3) return;
  const flyer = flyerOf(stamp);
  const flight = flyer.animate({ transform: [placing(from), placing(to)] }, FLIGHT);
  flight.onfinish = flight.oncancel = () => flyer.remove();
  stamp.animate({ opacity: [0.5, 0.5] }, FLIGHT);
}

/** Counts from 0, and is -1 in the hand. @param {Element} shape */
const fieldOf = (shape) => scene().grids.findIndex((_, at) => fieldShapes(at).contains(shape));

/** Where a thing was before the last swap, allowing for a table that has moved since.
 * @param {string} thing
 * @returns {Spot | undefined} */
export function earlierSpot(thing) {
  const spot = spots.get(thing);
  if (!spot || !scene().grids[spot.field]) return spot;
  const change = squaresToScreen(spot.field).multiply(grids[spot.field].inverse());
  const { x, y } = change.transformPoint({ x: spot.x, y: spot.y });
  return { x, y, scale: spot.scale * change.a };
}

function remember() {
  board = first("#board");
  grids = scene().grids.map((_, field) => squaresToScreen(field));
  spots = new Map();
  for (const drawing of all("#board [data-thing]:not(.left)")) {
    const stamp = stampOf(drawing);
    if (stamp?.getClientRects().length) {
      spots.set(thingOf(drawing), { ...spotOf(stamp), field: fieldOf(stamp) });
    }
  }
}

/** Starts a field at the size and place that it had. @param {number} field */
function easeField(field) {
  const shapes = fieldShapes(field);
  const now = toScreen(shapes);
  const back = grids[field].multiply(squaresToScreen(field).inverse());
  if (Math.abs(back.a - 1) < 0.002 && Math.hypot(back.e, back.f) < 1) return;
  const was = now.inverse().multiply(back).multiply(now);
  shapes.animate({ transform: [was.toString(), "none"] }, FLIGHT);
}

/** Moves what a swap has put elsewhere, but for the things in `filmed`. @param {Set<string>} filmed */
export function travel(filmed) {
  if (!board || board.isConnected || !wantsMotion()) return;
  for (const thing of spots.keys()) {
    const [stamp, from] = [stampOf(drawingsOf(thing)[0]), earlierSpot(thing)];
    if (!stamp?.getClientRects().length || !from || filmed.has(thing)) continue;
    if (fieldOf(stamp) >= 0 || spots.get(thing)?.field !== -1) flyTo(stamp, from);
  }
  if (grids.length === scene().grids.length) grids.forEach((_, field) => easeField(field));
}

document.addEventListener("swapping", remember);
