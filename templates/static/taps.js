// Carries out taps on the board. Each is a link that works by itself, so no rule of a game is here.
import { all, announce, first, show } from "./page.js";
import { thingOf } from "./scene.js";
import { eraseSketch, heldThing, isSketched, sketch } from "./sketch.js";
import { pane, revealTargets } from "./zoom.js";

/** Taps that wait for an answer on its way. Each finds its link in the picture that then shows.
 * @type {{find: () => Element | undefined, from?: import("./travel.js").Spot}[]} */
const early = [];
/** Asks again for the page that didn't come. @type {(() => void) | undefined} */
let retry;
let latest = 0;

export const isBusy = () => Boolean(first("#board[aria-busy]"));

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

/** Returns whether one of them asked for a page. @param {boolean} byKeyboard */
function takeEarlyTaps(byKeyboard) {
  const before = latest;
  const waiting = early.splice(0);
  while (waiting.length && latest === before) {
    const tap = waiting.shift();
    const link = tap?.find();
    if (link) take(link, byKeyboard, tap?.from);
  }
  early.push(...waiting);
  return latest !== before;
}

/**
 * @param {Element} link
 * @param {string} url
 * @param {boolean} byKeyboard
 */
async function follow(link, url, byKeyboard) {
  const request = ++latest;
  retry = undefined;
  first("#board")?.setAttribute("aria-busy", "true");
  const changed = await show(url).catch(() => undefined);
  if (request !== latest) return;
  first("#board")?.removeAttribute("aria-busy");
  first("#unreachable")?.remove();
  if (!changed) {
    early.length = 0;
    if (isSketched()) retry = () => follow(link, url, byKeyboard);
    if (changed !== null) sayUnreachable();
    return;
  }
  eraseSketch();
  if (takeEarlyTaps(byKeyboard)) return;
  revealTargets();
  if (!link.closest("#board")) first("#board")?.scrollIntoView({ block: "nearest" });
  const focus = byKeyboard ? nextFocus(link) : first("#say");
  focus?.focus({ preventScroll: !byKeyboard });
  announce(focus?.id === "say" ? [] : all("#say"));
}

/**
 * Takes a tap once the answer on its way has come.
 * @param {() => Element | undefined} find
 * @param {import("./travel.js").Spot} [from]
 */
export const takeLater = (find, from) => early.push({ find, from });

/**
 * @param {Element} link
 * @param {boolean} byKeyboard
 * @param {import("./travel.js").Spot} [from] where a dragged thing was let go
 */
export function take(link, byKeyboard, from) {
  if (!isSketched()) retry = undefined;
  // While another kind of tap is being answered, the picture is no guide to what this one does.
  const isCurrent = !early.length && (!isBusy() || isSketched());
  const url = isCurrent ? sketch(link, from) : undefined;
  if (url) {
    if (!byKeyboard && heldThing()) revealTargets();
    follow(link, url, byKeyboard);
  } else if (isBusy() || retry) {
    const [label, thing] = [labelOf(link), thingOf(link)];
    const isSame = (/** @type {Element} */ other) =>
      thing ? thingOf(other) === thing : labelOf(other) === label;
    const again = retry && link.querySelector(".held");
    if (!again) takeLater(() => all("#board a").find(isSame), from);
    retry?.();
  } else {
    follow(link, link.getAttribute("href") ?? "", byKeyboard);
  }
}

/** Whether the page is behind the taps. If its answer was lost, this asks for it again. */
export function isBehind() {
  if (!isSketched()) retry = undefined;
  retry?.();
  return isBusy();
}

addEventListener("online", isBehind);
