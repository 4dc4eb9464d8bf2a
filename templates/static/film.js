// Shows moves being made, from the frames that the server lists. The picture underneath is already
// the final one, so a film can stop at any moment. All its animations start together, each with its
// own delay.
import { celebrate } from "./occasion.js";
import { first } from "./page.js";
import { draw, drawingsOf, fieldShapes, pitch, scene, squareCentre } from "./scene.js";
import { toScreen, wantsMotion } from "./scene.js";
import { earlierSpot, travel } from "./travel.js";
import { centre, pane } from "./zoom.js";

/** @typedef {import("./scene.js").Pose} Pose */
/** @typedef {import("./scene.js").Frame} Frame */
/** @typedef {{delay: number, duration: number}} Timing */

/** In milliseconds. A film that would take longer than LONGEST is played faster. */
const MOVING = 480;
const LIT = 750;
const FEAT = 1500;
const LONGEST = 7000;
const BEFORE_NEWS = 350;
const STAGGER = 70;

/** The layers and the animations of the film that is running. @type {Element[]} */
let layers = [];
/** @type {Animation[]} */
let running = [];
let previous = "";
/** News is shown once, however often the viewer starts a move again. @type {Set<string>} */
const shownNews = new Set();
let hasWon = false;

function stop() {
  for (const animation of running) animation.cancel();
  for (const layer of layers) layer.remove();
  [layers, running] = [[], []];
}

/**
 * @param {Element} shape
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
function animate(shape, keyframes, timing) {
  running.push(shape.animate(keyframes, timing));
}

/** A mark between pieces, which has no facing. @param {Pose | null} pose */
const isTie = (pose) => pose?.length === 4;

/** @param {Pose} pose */
function placed([, field, x, y]) {
  const at = squareCentre(field, x, y);
  return `translate(${at.x}px, ${at.y}px)`;
}

/**
 * Where the viewer last saw a thing, if that was on this page.
 * @param {string} thing
 * @param {number} field
 */
function lastSeen(thing, field) {
  const spot = scene().news ? undefined : earlierSpot(thing);
  if (!spot) return undefined;
  const { x, y } = toScreen(fieldShapes(field)).inverse().transformPoint({ x: spot.x, y: spot.y });
  return `translate(${x}px, ${y}px)`;
}

/**
 * How a thing gets from one pose to the next: it slides, turns and flips as far as they differ.
 * @param {Pose | undefined} from
 * @param {Pose} to
 * @param {string | undefined} start where it comes from, if not from its last pose
 * @returns {PropertyIndexedKeyframes}
 */
function change(from, to, start) {
  const end = placed(to);
  if (isTie(to)) return { transform: [`${end} scale(0)`, `${end} scale(1)`] };
  if (!from && start) return { transform: [start, end] };
  if (!from) {
    const above = `${end} translate(0, ${-2.5 * pitch(to[1])}px) scale(1.7)`;
    return {
      transform: [above, `${end} translate(0, 0) scale(1)`],
      filter: ["opacity(0)", "none"],
    };
  }
  const quarters = (((to[4] ?? 0) - (from[4] ?? 0) + 5) % 4) - 1;
  const width = from[5] === to[5] ? 1 : -1;
  return {
    transform: [
      `${start ?? placed(from)} rotate(${-90 * quarters}deg) scale(${width}, 1)`,
      `${end} rotate(0deg) scale(1, 1)`,
    ],
  };
}

/**
 * One pose of a thing, shown until `until`.
 * @param {Pose} pose
 * @param {number} from
 * @param {number} until
 */
function addSprite(pose, from, until) {
  const sprite = draw(layers[pose[1]], "use", { href: `#_${pose[0]}`, opacity: 0 });
  sprite.classList.toggle("tie", isTie(pose));
  sprite.style.transform = placed(pose);
  animate(sprite, { opacity: [1, 1] }, { delay: from, duration: Math.max(0, until - from) });
  return sprite;
}

/**
 * @param {string} thing
 * @param {Frame[]} frames
 * @param {Timing[]} times
 * @param {number} end
 */
function filmThing(thing, frames, times, end) {
  const changes = frames.flatMap(({ poses = {} }, at) => {
    if (!(thing in poses)) return [];
    const arrivals = Object.keys(poses).filter((it) => frames[0].poses?.[it] === undefined);
    const order = Math.min(Math.max(0, arrivals.indexOf(thing)), 5);
    // A tie appears when the pieces have come to rest.
    const late = times[at].duration * (isTie(poses[thing]) ? 0.7 : (order * STAGGER) / 1000);
    const timing = { delay: times[at].delay + late, duration: times[at].duration - late };
    return [{ pose: poses[thing], at, timing }];
  });
  changes.forEach(({ pose, at, timing }, index) => {
    if (!pose) return;
    const from = changes[index - 1]?.pose ?? undefined;
    const sprite = addSprite(pose, timing.delay, changes[index + 1]?.timing.delay ?? end);
    if (at === 0) return;
    const seen = at === 1 && first("#board [data-draft]") ? lastSeen(thing, pose[1]) : undefined;
    const keyframes = change(from, pose, seen);
    const motion = { ...timing, easing: "ease-in-out" };
    animate(sprite, keyframes, motion);
    if (!from || from[5] === pose[5]) return;
    // In a flip, the side that was up shows for the first half.
    const half = timing.duration / 2;
    const back = addSprite(from, timing.delay, timing.delay + half);
    const quarters = (pose[4] ?? 0) - (from[4] ?? 0);
    const turned = `rotate(${90 * (((quarters + 5) % 4) - 1)}deg) scale(-1, 1)`;
    const transform = [
      `${seen ?? placed(from)} rotate(0deg) scale(1, 1)`,
      `${placed(pose)} ${turned}`,
    ];
    animate(back, { transform }, motion);
    animate(sprite, { opacity: [0, 0] }, { delay: timing.delay, duration: half });
  });
}

/**
 * @param {import("./scene.js").Light} light
 * @param {Timing} timing
 */
function filmLight({ field, from, to, text, feat }, timing) {
  const [a, b] = [squareCentre(field, from[0], from[1]), squareCentre(field, to[0], to[1])];
  const side = pitch(field);
  const light = draw(layers[field], "g", { class: "light", opacity: 0 });
  draw(light, "rect", {
    x: Math.min(a.x, b.x) - side / 2,
    y: Math.min(a.y, b.y) - side / 2,
    width: Math.abs(a.x - b.x) + side,
    height: Math.abs(a.y - b.y) + side,
    rx: 8,
  });
  animate(light, { opacity: [0, 1, 1, 0], offset: [0, 0.15, 0.8, 1] }, timing);
  const isHigh = centre(light).y < centre(pane()).y;
  if (text) {
    // The points stay readable on a table that is drawn small.
    const size = Math.max(0.75 * side, 26 / toScreen(fieldShapes(field)).a);
    // They stand beside the row, towards the middle of the frame.
    const y = isHigh ? Math.max(a.y, b.y) + side / 2 + size : Math.min(a.y, b.y) - side * 0.7;
    const at = { x: (a.x + b.x) / 2, y, "font-size": size };
    const points = draw(light, "text", { ...at, "stroke-width": size / 2 });
    points.textContent = text;
    animate(
      points,
      { transform: ["none", `translateY(${(isHigh ? size : -size) / 4}px)`] },
      timing,
    );
  }
  if (!feat) return;
  const party = celebrate(feat, timing);
  party.classList.toggle("low", isHigh);
  layers.push(party);
  running.push(...party.getAnimations({ subtree: true }));
}

/**
 * @param {Frame} frame
 * @returns {number}
 */
function lengthOf({ poses = {}, lights }) {
  if (lights) return lights.some((light) => light.feat) ? FEAT : lights[0].text ? LIT : MOVING;
  return Object.keys(poses).length ? MOVING : 0;
}

/** Returns how long it takes. @param {Frame[]} frames @param {Set<string>} things */
function play(frames, things) {
  const lengths = frames.map((frame, at) => (at ? lengthOf(frame) : 0));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  if (!total) return 0;
  let end = 0;
  const times = lengths.map((length, at) => {
    const wait = at === 0 && scene().news ? BEFORE_NEWS : 0;
    const timing = { delay: end, duration: length * Math.min(1, LONGEST / total) };
    end += timing.duration + wait;
    return timing;
  });
  layers = scene().grids.map((_, field) =>
    draw(fieldShapes(field), "g", { class: "film", "aria-hidden": "true" }),
  );
  for (const thing of things) {
    for (const drawing of drawingsOf(thing).filter((it) => it.closest("#pane"))) {
      animate(drawing, { opacity: [0, 0] }, { duration: end });
    }
    filmThing(thing, frames, times, end);
  }
  // Ties lie on the pieces, and lights on both.
  for (const layer of layers) layer.append(...layer.querySelectorAll(".tie"));
  frames.forEach(({ lights = [] }, at) => lights.forEach((light) => filmLight(light, times[at])));
  const clock = layers[0].animate(null, end);
  clock.onfinish = stop;
  running.push(clock);
  return end;
}

/** @param {number} delay */
function celebrateWin(delay) {
  const words = first("#motion")?.dataset.won;
  if (!words || hasWon) return;
  hasWon = true;
  celebrate(words, { delay, duration: 2600 });
}

function begin() {
  if (layers[0]?.isConnected || document.hidden) return;
  stop();
  const { film = [], news } = scene();
  const text = JSON.stringify(film);
  const isNew = news ? !shownNews.has(text) : text !== previous;
  previous = text;
  if (news) shownNews.add(text);
  if (!wantsMotion()) return;
  const frames = isNew ? film : [];
  const things = new Set(
    frames.flatMap((it) => [...Object.keys(it.poses ?? {}), ...(it.covers ?? [])]),
  );
  const length = play(frames, things);
  travel(length ? things : new Set());
  celebrateWin(length);
}

document.addEventListener("swapped", begin);
// A game that is opened in the background waits for its viewer.
if (document.hidden) document.addEventListener("visibilitychange", begin, { once: true });
// Nobody has to wait for a film.
for (const kind of ["pointerdown", "keydown"]) {
  document.addEventListener(kind, (event) => {
    if (/** @type {Element} */ (event.target).closest("#pane, .hands")) stop();
  });
}
begin();
