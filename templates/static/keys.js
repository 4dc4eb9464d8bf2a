// Arrow keys among the squares and the pieces, and + and - to zoom.
import { ZOOM_STEP } from "./gestures.js";
import { all } from "./page.js";
import { centre, zoomBy } from "./zoom.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/**
 * The nearest in that direction, where straight ahead counts as nearer.
 * @param {Element} from
 * @param {HTMLElement[]} others
 * @param {[number, number]} direction
 */
function neighbour(from, others, [right, down]) {
  const here = centre(from);
  const ways = others.map((other) => {
    const [x, y] = [centre(other).x - here.x, centre(other).y - here.y];
    return { other, ahead: x * right + y * down, aside: Math.abs(x * down + y * right) };
  });
  return ways
    .filter((way) => way.ahead > 4)
    .sort((a, b) => a.ahead + 3 * a.aside - (b.ahead + 3 * b.aside))[0]?.other;
}

/**
 * From a link the arrows visit links. From the table itself they visit every piece, to read it.
 * @param {Element} from
 * @param {Element} area
 * @param {[number, number]} direction
 */
function walk(from, area, direction) {
  const others = all(from.matches("a") ? "a" : "a, [role=img]", area);
  const next = from === area ? others[0] : neighbour(from, others, direction);
  if (next && !next.matches("a")) next.tabIndex = -1;
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

document.addEventListener("keydown", (event) => {
  const from = /** @type {Element} */ (event.target);
  const area = from.closest("#pane, #board .hands");
  const [direction, factor] = [ARROWS[event.key], ZOOMS[event.key]];
  if (!area || event.altKey || event.ctrlKey || event.metaKey) return;
  if (direction) walk(from, area, direction);
  if (factor) zoomBy(factor, area.id === "pane" ? centre(from) : undefined);
  if (direction || factor) event.preventDefault();
});
