// Zooming by pinch, wheel and button, and panning with a mouse.
import { draggable } from "./drag.js";
import { pane, zoomBy } from "./zoom.js";

export const ZOOM_STEP = 1.5;
const LEAST_DRAG = 6;

let spread = 0;
/** How far the mouse has moved since it was pressed on the table, or -1. */
let dragged = -1;

/** @param {Event} event */
const isOnTable = (event) => pane().contains(/** @type {Node} */ (event.target));

/** @param {TouchEvent} event */
function pinch(event) {
  const before = spread;
  spread = 0;
  if (event.touches.length !== 2 || !isOnTable(event)) return;
  const [a, b] = event.touches;
  spread = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  if (event.cancelable) event.preventDefault();
  const between = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
  if (before && event.type === "touchmove") zoomBy(spread / before, between);
}

/** Once the whole table shows, the wheel scrolls the page again. @param {WheelEvent} event */
function wheel(event) {
  if (!isOnTable(event) || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  const zoomed = zoomBy(Math.exp(-pixels / 400), { x: event.clientX, y: event.clientY });
  if (zoomed || pixels < 0 || event.ctrlKey) event.preventDefault();
}

/** @param {PointerEvent} event */
function drag(event) {
  if (dragged < 0 || event.buttons !== 1) return;
  dragged += Math.hypot(event.movementX, event.movementY);
  pane().scrollBy(-event.movementX, -event.movementY);
}

/** The click that ends a drag is no tap. @param {MouseEvent} event */
function click(event) {
  const button = /** @type {Element} */ (event.target).closest(".zoom button");
  if (button) zoomBy(button.id === "zoom-in" ? ZOOM_STEP : 1 / ZOOM_STEP);
  if (dragged > LEAST_DRAG && event.detail) event.preventDefault();
  dragged = -1;
}

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
main.addEventListener("touchstart", pinch, { passive: false });
main.addEventListener("touchmove", pinch, { passive: false });
main.addEventListener("wheel", wheel, { passive: false });
main.addEventListener("pointerdown", (event) => {
  const pans = event.pointerType === "mouse" && isOnTable(event) && !draggable(event);
  dragged = pans ? 0 : -1;
});
main.addEventListener("pointermove", drag);
main.addEventListener("dragstart", (event) => isOnTable(event) && event.preventDefault());
main.addEventListener("click", click);
