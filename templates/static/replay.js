// The arrow keys step through a finished game, and its review appears when it is ready.
import { announce, first, show } from "./page.js";

/** In milliseconds. */
const SOONEST = 1500;
const LATEST = 30000;

/** @type {Record<string, string>} */
const BUTTONS = { ArrowLeft: "move-back", ArrowRight: "move-on" };

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // There the arrows move an enlarged table.
  if (/** @type {Element} */ (event.target).closest("#pane")) return;
  const button = document.getElementById(BUTTONS[event.key] ?? "");
  if (!button) return;
  event.preventDefault();
  button.click();
});

/** @param {number} pause */
function awaitReview(pause) {
  if (!first("#review[data-pending]")) return;
  setTimeout(async () => {
    if (!document.hidden && !first("#board[aria-busy]")) await show(location.href).catch(() => {});
    const verdict = first("#review:not([data-pending]) p");
    if (verdict) announce([verdict]);
    awaitReview(Math.min(pause * 1.2, LATEST));
  }, pause);
}

awaitReview(SOONEST);
