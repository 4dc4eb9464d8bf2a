// The board's entry point: finds the link that a tap is meant for.
import "./keys.js";
import "./drag.js";
import "./film.js";
import { all } from "./page.js";
import { isBehind, take } from "./taps.js";
import { centre, pane, zoomForFingers } from "./zoom.js";

/** In pixels: a fingertip's reach, and the least that a finger can hit among others. */
const REACH = 24;
const HITTABLE = 28;

/**
 * On a small table a tap counts for the one target in reach. With more in reach it would be a
 * guess, so the table is enlarged there instead.
 * @param {MouseEvent} event
 * @param {Element | null} hit
 */
function aim(event, hit) {
  const point = { x: event.clientX, y: event.clientY };
  const near = all("a:not(.stale)", pane()).filter((link) => {
    const { x, y } = centre(link);
    return (
      link.getBoundingClientRect().width < HITTABLE && Math.hypot(x - point.x, y - point.y) < REACH
    );
  });
  if (near.length < 2) return hit ?? near[0];
  event.preventDefault();
  zoomForFingers(point);
  return null;
}

document.addEventListener("click", (event) => {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const target = /** @type {Element} */ (event.target);
  const hit = target.closest("a[data-draft], a[data-tap]");
  const byKeyboard = event.detail === 0;
  const byFinger = !byKeyboard && matchMedia("(pointer: coarse)").matches;
  const link = byFinger && pane().contains(target) ? aim(event, hit) : hit;
  // Confirm would play the move as it was before the last tap.
  if (link || (target.closest("#board .primary") && isBehind())) event.preventDefault();
  if (link) take(link, byKeyboard);
});
