// What the server says about the board's picture, and where things are in it. A thing is a tile or
// a piece, under the name that it has in every picture. See parts/board-motion.html.
import { all, first } from "./page.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {[x: number, y: number, name: string, draft: string]} Place */
/** @typedef {[draft: string, field: number, places: Place[]]} Pick */
/** @typedef {Record<string, Record<string, Pick | undefined> | undefined>} Picks */
/** @typedef {{from: string, held: string | null, placed: string[], picks: Picks}} Ahead */
/** @typedef {[symbol: string, field: number, x: number, y: number, turns?: number, side?: number]} Pose */
/** @typedef {{field: number, from: number[], to: number[], text?: string, feat?: string}} Light */
/** @typedef {{poses?: Record<string, Pose | null>, lights?: Light[], covers?: string[]}} Frame */
/** @typedef {{grids: number[][], ahead?: Ahead, film?: Frame[], news?: boolean}} Scene */

/** @type {WeakMap<Element, Scene>} */
const parsed = new WeakMap();

/** @returns {Scene} */
export function scene() {
  const part = first("#motion");
  if (!part) return { grids: [] };
  if (!parsed.has(part)) parsed.set(part, JSON.parse(part.dataset.motion ?? ""));
  return /** @type {Scene} */ (parsed.get(part));
}

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Element} element */
export const thingOf = (element) => element.getAttribute("data-thing") ?? "";

/** @param {string} thing */
export const drawingsOf = (thing) => all(`#board [data-thing="${thing}"]`);

/** The stamp that shows a thing, without the frame around it. @param {Element | undefined} drawing */
export const stampOf = (drawing) => drawing?.querySelector("use") ?? undefined;

/** The group that holds a field's shapes. @param {number} field */
export function fieldShapes(field) {
  const shapes = document.querySelectorAll("#pane .fields figure > svg[role=group] > g")[field];
  return /** @type {SVGGElement} */ (shapes);
}

/** The width of a square, in the units of the drawing. @param {number} field */
export const pitch = (field) => scene().grids[field][2];

/**
 * The centre of a square, in the units of the drawing.
 * @param {number} field
 * @param {number} x
 * @param {number} y
 */
export function squareCentre(field, x, y) {
  const [left, top, width] = scene().grids[field];
  return { x: left + x * width, y: top + y * width };
}

/** From a field's squares to the screen. @param {number} field */
export function squaresToScreen(field) {
  const [left, top, width] = scene().grids[field];
  return toScreen(fieldShapes(field)).translate(left, top).scale(width);
}

/** From the units of a shape to the screen. @param {SVGGraphicsElement} shape */
export function toScreen(shape) {
  const { a, b, c, d, e, f } = shape.getScreenCTM() ?? new DOMMatrix();
  return new DOMMatrix([a, b, c, d, e, f]);
}

/**
 * Adds an SVG element to `parent`.
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
export function draw(parent, name, attributes = {}) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, String(value));
  return /** @type {SVGGraphicsElement} */ (parent.appendChild(shape));
}

/**
 * The attributes of a rounded square.
 * @param {Point} centre
 * @param {number} side
 */
export function box({ x, y }, side) {
  return { x: x - side / 2, y: y - side / 2, width: side, height: side, rx: 6 };
}
