// Shows a thing picked up or put down before the server has answered. The squares and their drafts
// are those that the server listed in advance, and its answer replaces all that is drawn here.
import { all, first } from "./page.js";
import { box, draw, drawingsOf, fieldShapes, pitch, scene, squareCentre } from "./scene.js";
import { stampOf, thingOf, toScreen } from "./scene.js";
import { flyTo, spotOf } from "./travel.js";

/** The links on the table that take what is held. */
export const TARGETS = "#pane a:not(.stale):has(> .s-target[stroke-dasharray])";

/** The draft that is sketched, if one is. @type {{from: string, held: string | null} | undefined} */
let sketched;

const state = () => sketched ?? scene().ahead;
export const isSketched = () => Boolean(sketched);
export const heldThing = () => state()?.held;

/** What the server listed for a tap on this link, if that picks a thing up. @param {Element} link */
export function pickOf(link) {
  const now = state();
  const pick = now && scene().ahead?.picks[now.from]?.[thingOf(link)];
  // After a sketched put, the links still have the drafts from before it.
  const fits = sketched ? !sketched.held : pick?.[0] === link.getAttribute("data-draft");
  return fits ? pick : undefined;
}

/**
 * @param {Element} link
 * @param {string} draft
 */
function withDraft(link, draft) {
  const url = new URL(link.getAttribute("href") ?? "", location.href);
  url.searchParams.set("draft", draft);
  return url.href;
}

function clearTargets() {
  for (const target of all(TARGETS)) if (!stampOf(target)) target.classList.add("stale");
  for (const frame of all("#board .held")) frame.remove();
}

/**
 * @param {Element} link
 * @param {import("./scene.js").Pick} pick
 */
function pickUp(link, [draft, field, places]) {
  const thing = thingOf(link);
  clearTargets();
  const stamp = /** @type {SVGUseElement} */ (stampOf(link));
  const { x, y, width } = stamp.getBoundingClientRect();
  const inLink = toScreen(/** @type {SVGAElement} */ (link)).inverse();
  const middle = inLink.transformPoint({ x: x + width / 2, y: y + width / 2 });
  draw(link, "rect", { ...box(middle, width * inLink.a + 4), class: "held s-target" });
  for (const [column, row, name, put] of places) {
    const centre = squareCentre(field, column, row);
    const target = draw(fieldShapes(field), "a", {
      href: withDraft(link, put),
      class: "sketch",
      "data-draft": put,
      "aria-label": name,
      "pointer-events": "all",
    });
    const outline = { class: "f-paper s-target", "stroke-width": 3, "stroke-dasharray": "6 6" };
    draw(target, "rect", { ...box(centre, pitch(field) * 0.86), ...outline });
    const size = Math.max(12, pitch(field) / 4.8);
    const text = { x: centre.x, y: centre.y + 0.35 * size, "font-size": size, class: "f-text" };
    draw(target, "text", text).textContent = name;
  }
  sketched = { from: state()?.from ?? "", held: thing };
  return withDraft(link, draft);
}

/**
 * @param {Element} target
 * @param {string} thing
 * @param {import("./travel.js").Spot | undefined} from
 */
function putDown(target, thing, from) {
  const [drawing] = drawingsOf(thing);
  const stamp = /** @type {SVGUseElement} */ (stampOf(drawing));
  const { x, y, width } = /** @type {SVGRectElement} */ (target.querySelector("rect")).getBBox();
  clearTargets();
  const shapes = /** @type {Element} */ (target.parentElement);
  const put = draw(shapes, "g", { class: "sketch", "data-thing": thing });
  const place = { href: stamp.href.baseVal, x: x + width / 2, y: y + width / 2 };
  flyTo(/** @type {SVGUseElement} */ (draw(put, "use", place)), from ?? spotOf(stamp));
  drawing.classList.add("left");
  sketched = { from: target.getAttribute("data-draft") ?? "", held: null };
}

/**
 * Sketches a tap, and returns the address of its page. Without a result the tap is of another kind.
 * @param {Element} link
 * @param {import("./travel.js").Spot} [from] where a dragged thing was let go
 */
export function sketch(link, from) {
  const [pick, held] = [pickOf(link), heldThing()];
  if (held && link.matches(TARGETS) && !stampOf(link)) {
    putDown(link, held, from);
    return link.getAttribute("href") ?? "";
  }
  return pick && !link.matches(".left") ? pickUp(link, pick) : undefined;
}

/** For when the server's picture is up to date. */
export function eraseSketch() {
  for (const shape of all("#board :is(.sketch, .held)")) shape.remove();
  for (const shape of all("#board :is(.stale, .left)")) shape.classList.remove("stale", "left");
  sketched = undefined;
}

document.addEventListener("swapped", () => {
  if (!first("#board :is(.sketch, .held)")) sketched = undefined;
});
