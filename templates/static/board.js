// Taps without a reload. Each is a link that works by itself, so no rule of a game is in here.
import "./keys.js";
import { all, announce, first, show } from "./page.js";
import { centre, pane, revealTargets, zoomForFingers } from "./zoom.js";

/** In pixels: a fingertip's reach, and the least that a finger can hit among others. */
const REACH = 24;
const HITTABLE = 28;

/** What is most likely wanted next: a place for what was picked up, Confirm, or another piece. */
function nextFocus(/** @type {Element} */ tapped, /** @type {string[]} */ offeredBefore) {
  if (tapped.id) return first(`#${tapped.id}`, "#step-on", "#say");
  const isNew = (/** @type {Element} */ link) => !offeredBefore.includes(labelOf(link));
  const wasOnTable = tapped.closest("#pane");
  const place = all("#pane a").find((link) => isNew(link) && !wasOnTable);
  const look = all("#board .hands svg:not(:last-child) a")[0];
  const confirm = first("#board .primary");
  if (place || (look && !confirm)) return place ?? look;
  if (tapped.closest(".hands") && !look) return sameInHand(tapped) ?? confirm ?? first("#say");
  return confirm ?? all("#pane a").find(isNew) ?? first("#board [data-draft]", "#say");
}

/** @param {Element} link */
const labelOf = (link) => link.getAttribute("aria-label") ?? "";

/** @param {Element} tapped */
function sameInHand(tapped) {
  const place = [...(tapped.parentElement?.children ?? [])].indexOf(tapped);
  const now = first("#board .hands svg > g")?.children[place];
  return now?.matches("a") ? /** @type {HTMLElement} */ (now) : undefined;
}

/**
 * @param {Element} link
 * @param {boolean} byKeyboard
 */
async function follow(link, byKeyboard) {
  const offered = all("#pane a").map(labelOf);
  first("#board")?.setAttribute("aria-busy", "true");
  const changed = await show(link.getAttribute("href") ?? "").catch(() => undefined);
  if (changed === null) return;
  first("#board")?.removeAttribute("aria-busy");
  const trouble = first("#unreachable");
  trouble?.toggleAttribute("hidden", Boolean(changed));
  if (!changed) return trouble?.scrollIntoView({ block: "nearest" });
  revealTargets();
  if (!link.closest("#board")) first("#board")?.scrollIntoView({ block: "nearest" });
  announce(all("#say"));
  (byKeyboard ? nextFocus(link, offered) : first("#say"))?.focus({ preventScroll: !byKeyboard });
}

/**
 * On a small table a tap counts for the one target in reach. With more in reach it would be a
 * guess, so the table is enlarged there instead.
 * @param {MouseEvent} event
 * @param {Element | null} hit
 */
function aim(event, hit) {
  const point = { x: event.clientX, y: event.clientY };
  const near = all("a", pane()).filter((link) => {
    const { x, y } = centre(link);
    return link.getBoundingClientRect().width < HITTABLE && Math.hypot(x - point.x, y - point.y) < REACH;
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
  const link = !byKeyboard && pane().contains(target) ? aim(event, hit) : hit;
  if (!link) return;
  event.preventDefault();
  follow(link, byKeyboard);
});
