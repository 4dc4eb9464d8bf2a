// The arrow keys step through a finished game.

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
