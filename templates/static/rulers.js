// Repeats the names of columns and rows along the frame once the table's own have scrolled away.
import { all } from "./page.js";
import { centre, pane } from "./zoom.js";

/** The field that fills most of the frame. @param {DOMRect} room */
function mainField(room) {
  /** @param {Element} field */
  function shown(field) {
    const box = field.getBoundingClientRect();
    const width = Math.min(box.right, room.right) - Math.max(box.left, room.left);
    const height = Math.min(box.bottom, room.bottom) - Math.max(box.top, room.top);
    return Math.max(width, 0) * Math.max(height, 0);
  }
  return all("figure > svg", pane()).sort((a, b) => shown(b) - shown(a))[0];
}

/**
 * The names are a field's topmost texts, or its leftmost ones.
 * @param {Element} field
 * @param {"x" | "y"} across
 */
function edgeNames(field, across) {
  const texts = all(":scope > g > g:not([role]) > text, :scope > g > text", field);
  /** @param {Element} text */
  const place = (text) => Number(text.getAttribute(across));
  const edge = Math.min(...texts.map(place));
  return texts.filter((text) => place(text) === edge);
}

/**
 * @param {Element} field
 * @param {DOMRect} room
 * @param {"x" | "y"} along
 */
function ruler(field, room, along) {
  const across = along === "x" ? "y" : "x";
  const names = edgeNames(field, across);
  if (!names.length || centre(names[0])[across] > room[across] + 4) return [];
  const strip = document.createElement("div");
  strip.className = along === "x" ? "ruler columns" : "ruler rows";
  strip.ariaHidden = "true";
  for (const name of names) {
    const label = strip.appendChild(document.createElement("span"));
    label.textContent = name.textContent;
    label.style[along === "x" ? "left" : "top"] = `${centre(name)[along] - room[along]}px`;
  }
  return [strip];
}

function draw() {
  const room = pane().getBoundingClientRect();
  const field = mainField(room);
  const strips = field ? [...ruler(field, room, "x"), ...ruler(field, room, "y")] : [];
  for (const old of all(".ruler")) old.remove();
  pane().after(...strips);
}

document.addEventListener("scroll", (event) => event.target === pane() && draw(), true);
document.addEventListener("zoomed", draw);
