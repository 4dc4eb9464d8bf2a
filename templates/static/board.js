// Taps without a reload. Each is a link that works by itself, so no rule of a game is in here.
import "./keys.js";
import { all, announce, first, show } from "./page.js";
import { centre, pane, revealTargets, zoomForFingers } from "./zoom.js";

/** In pixels: a fingertip's reach, and the least that a finger can hit among others. */
const REACH = 24;
const HITTABLE = 28;

/** The labels of what was tapped while an answer was on its way. @type {string[]} */
const early = [];

/** @param {Element} link */
const labelOf = (link) => link.getAttribute("aria-label") ?? link.textContent;

/** @param {Element} link */
const draftLength = (link) => link.getAttribute("data-draft")?.length ?? 0;

/** @param {Element} tapped */
function sameInHand(tapped) {
  if (!tapped.closest(".hands svg:last-child")) return undefined;
  const place = [...(tapped.parentElement?.children ?? [])].indexOf(tapped);
  return first(`#board .hands svg:last-child > g > a:nth-child(${place + 1})`);
}

/**
 * What is most likely wanted next: a place for what was picked up, Confirm, or another piece.
 * @param {Element} tapped
 */
function nextFocus(tapped) {
  if (tapped.matches("[data-tap]")) return first(`#${tapped.id || "step-on"}`, "#step-on", "#say");
  const onward = all("#board [data-draft]").filter((it) => draftLength(it) > draftLength(tapped));
  return (
    onward.find((link) => pane().contains(link)) ??
    sameInHand(tapped) ??
    first("#board .primary") ??
    onward[0] ??
    first("#board [data-draft]", "#say")
  );
}

function sayUnreachable() {
  const warning = Object.assign(document.createElement("p"), { id: "unreachable" });
  warning.className = "warning";
  warning.textContent = first("#say")?.dataset.unreachable ?? "";
  first("#say")?.append(warning);
  announce([warning]);
}

/**
 * @param {Element} link
 * @param {boolean} byKeyboard
 * @returns {Promise<void>}
 */
async function follow(link, byKeyboard) {
  first("#board")?.setAttribute("aria-busy", "true");
  const changed = await show(link.getAttribute("href") ?? "").catch(() => undefined);
  first("#board")?.removeAttribute("aria-busy");
  first("#unreachable")?.remove();
  const waiting = early.splice(0, changed ? 1 : early.length);
  if (!changed) return changed === null ? undefined : sayUnreachable();
  const next = all("#board a").find((other) => waiting.includes(labelOf(other)));
  if (next) return follow(next, byKeyboard);
  early.length = 0;
  revealTargets();
  if (!link.closest("#board")) first("#board")?.scrollIntoView({ block: "nearest" });
  const focus = byKeyboard ? nextFocus(link) : first("#say");
  focus?.focus({ preventScroll: !byKeyboard });
  announce(focus?.id === "say" ? [] : all("#say"));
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
  const busy = first("#board[aria-busy]");
  // Confirm would play the move as it was before the last tap.
  if (link || (busy && target.closest("#board .primary"))) event.preventDefault();
  if (link && busy) early.push(labelOf(link));
  else if (link) follow(link, byKeyboard);
});
