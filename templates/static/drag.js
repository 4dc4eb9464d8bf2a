// Dragging a thing to a square. It is the same as a tap on the thing and a tap on the square.
import { all, first } from "./page.js";
import { drawingsOf, scene, stampOf, thingOf } from "./scene.js";
import { TARGETS, heldThing, isSketched, pickOf } from "./sketch.js";
import { isBusy, take, takeLater } from "./taps.js";
import { flyTo, flyerOf, placing, spotOf } from "./travel.js";
import { centre, pane } from "./zoom.js";

/** In pixels: how far a tap may slip, and how far beside a small square a drop still counts. */
const SLIP = 10;
const REACH = 24;

/** @typedef {import("./travel.js").Spot} Spot */
/** @type {{link: Element, pointer: number, spot: Spot, flyer?: SVGElement} | undefined} */
let drag;
/** The click that ends a drag is no tap. */
let ended = false;

const main = /** @type {HTMLElement} */ (first("main"));

/** @param {Element} link */
const isPlaced = (link) => !isSketched() && scene().ahead?.placed.includes(thingOf(link));

/** The link under the pointer, if it can be dragged. @param {Event} event */
export function draggable(event) {
  const link = /** @type {Element} */ (event.target).closest("#board a[data-thing]:not(.left)");
  return link && (pickOf(link) || thingOf(link) === heldThing() || isPlaced(link)) ? link : null;
}

/** The target that a drop here is meant for. @param {Spot} spot */
function targetAt(spot) {
  const room = pane().getBoundingClientRect();
  if (spot.x < room.left || spot.x > room.right || spot.y < room.top || spot.y > room.bottom) {
    return undefined;
  }
  const away = (/** @type {Element} */ it) =>
    Math.hypot(centre(it).x - spot.x, centre(it).y - spot.y);
  return all(TARGETS)
    .filter((it) => away(it) < Math.max(REACH, 0.75 * it.getBoundingClientRect().width))
    .sort((a, b) => away(a) - away(b))[0];
}

/** @param {Element | undefined} target */
function pointOut(target) {
  first("#pane .aimed")?.classList.remove("aimed");
  target?.classList.add("aimed");
}

/** Whether a finger that moves this way scrolls a tray that is too large to show whole.
 * @param {Element} link
 * @param {boolean} sideways */
function scrollsTray(link, sideways) {
  const tray = link.closest(".hands");
  if (!tray || getComputedStyle(tray).overflow === "visible") return false;
  const hidden = sideways
    ? tray.scrollWidth - tray.clientWidth
    : tray.scrollHeight - tray.clientHeight;
  return hidden > SLIP && thingOf(link) !== heldThing();
}

/** @param {Element} link */
function pickUp(link) {
  const thing = thingOf(link);
  if (thing === heldThing()) return;
  const placed = isPlaced(link);
  take(link, false);
  if (placed) takeLater(() => drawingsOf(thing)[0]);
}

/** A swap may remove the touched element, and its events then reach no other listener.
 * @param {Event} event */
function holdPageStill(event) {
  if (drag && event.cancelable) event.preventDefault();
}

/** @param {PointerEvent} event */
function press(event) {
  finish();
  ended = false;
  const link = event.isPrimary && event.button === 0 && draggable(event);
  const stamp = link ? stampOf(link) : undefined;
  if (!link || !stamp) return;
  const spot = { x: event.clientX, y: event.clientY, scale: spotOf(stamp).scale };
  drag = { link, pointer: event.pointerId, spot };
  event.target?.addEventListener("touchmove", holdPageStill, { passive: false });
}

/** @param {PointerEvent} event */
function move(event) {
  if (event.pointerId !== drag?.pointer) return;
  const [across, down] = [event.clientX - drag.spot.x, event.clientY - drag.spot.y];
  if (!drag.flyer) {
    if (Math.hypot(across, down) < SLIP) return;
    const sideways = Math.abs(across) > Math.abs(down);
    if (event.pointerType === "touch" && scrollsTray(drag.link, sideways)) return finish();
    if (!drag.link.isConnected) drag.link = drawingsOf(thingOf(drag.link))[0];
    if (!drag.link) return finish();
    main.setPointerCapture(event.pointerId);
    drag.flyer = flyerOf(/** @type {SVGUseElement} */ (stampOf(drag.link)));
    pickUp(drag.link);
  }
  drag.spot = { ...drag.spot, x: event.clientX, y: event.clientY };
  drag.flyer.style.transform = placing(drag.spot);
  pointOut(targetAt(drag.spot));
}

function finish() {
  drag?.flyer?.remove();
  drag = undefined;
  pointOut(undefined);
}

/** A thing that is let go beside the squares returns, and stays picked up.
 * @param {PointerEvent} event */
function release(event) {
  if (event.pointerId !== drag?.pointer) return;
  const { link, spot, flyer } = drag;
  finish();
  if (!flyer) return;
  ended = true;
  const thing = thingOf(link);
  const find = () => (thing === heldThing() ? targetAt(spot) : undefined);
  const [target, stamp] = [find(), stampOf(drawingsOf(thing)[0])];
  if (target) return take(target, false, spot);
  if (isBusy()) takeLater(find, spot);
  if (stamp) flyTo(stamp, spot);
}

/** @param {MouseEvent} event */
function click(event) {
  if (ended && event.detail) event.preventDefault();
  ended = false;
}

main.addEventListener("pointerdown", press);
addEventListener("pointermove", move);
addEventListener("pointerup", release);
addEventListener("pointercancel", finish);
addEventListener("click", click, { capture: true });
main.addEventListener("dragstart", (event) => drag && event.preventDefault());
main.addEventListener("contextmenu", (event) => drag && event.preventDefault());
