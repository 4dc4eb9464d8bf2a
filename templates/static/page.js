// Bringing the page up to date without a reload. The server makes every word and picture: this
// fetches a whole page and swaps in those of its [data-live] parts that differ.

/** Each live part as the server last gave it. @type {Map<string, string>} */
const served = new Map(liveParts(document).map((part) => [part.id, content(part)]));

const announcer = document.createElement("div");
announcer.className = "unseen";
announcer.id = "announcer";
announcer.setAttribute("aria-live", "polite");
document.querySelector("main")?.append(announcer);

/** In milliseconds. */
export const PATIENCE = 20000;

/** The newest request; an answer to an older one is dropped. */
let newest = 0;

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * The first match of the first selector that has one.
 * @param {...string} selectors
 * @returns {HTMLElement | undefined}
 */
export function first(...selectors) {
  return selectors.flatMap((selector) => all(selector))[0];
}

/** @param {Document} page */
function liveParts(page) {
  return all("[data-live]", page);
}

/**
 * A part's HTML without its forms' key, which is new on every page.
 * @param {HTMLElement} part
 */
function content(part) {
  return part.outerHTML.replace(/ name="once" value="\w+"/g, "");
}

/** Has a screen reader read these out. @param {HTMLElement[]} parts */
export function announce(parts) {
  announcer.textContent = parts.map((part) => part.textContent).join(" ");
}

/**
 * @param {Element | null} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export const isTextField = (element) =>
  element instanceof HTMLTextAreaElement ||
  (element instanceof HTMLInputElement && element.type === "text");

/**
 * Keeps what was unfolded, ticked or focused, and the caret. forms.js keeps what was typed.
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function replace(old, fresh) {
  const active = old.contains(document.activeElement) ? document.activeElement : null;
  for (const was of all("details[id]", old)) {
    fresh.querySelector(`#${was.id}`)?.toggleAttribute("open", was.hasAttribute("open"));
  }
  for (const was of all("[type=radio]:checked", old)) {
    const { name, value } = /** @type {HTMLInputElement} */ (was);
    const same = `[name="${CSS.escape(name)}"][value="${CSS.escape(value)}"]`;
    const now = fresh.querySelector(same);
    if (now instanceof HTMLInputElement) now.checked = true;
  }
  old.replaceWith(fresh);
  const successor = document.getElementById(active?.id ?? "");
  successor?.focus({ preventScroll: true });
  if (isTextField(active) && isTextField(successor) && !active.closest("[data-sent]")) {
    successor.value = active.value;
    successor.setSelectionRange(active.selectionStart, active.selectionEnd);
  }
}

/**
 * A part whose form was sent is replaced even if it looks the same, since its key is used up.
 * @param {Document} page
 */
function swapIn(page) {
  for (const form of all("[data-sent]")) served.delete(form.closest("[data-live]")?.id ?? "");
  const changed = liveParts(page).filter((part) => served.get(part.id) !== content(part));
  document.title = page.title;
  document.dispatchEvent(new Event("swapping"));
  for (const part of changed) {
    const old = document.getElementById(part.id);
    served.set(part.id, content(part));
    if (old) replace(old, part);
  }
  document.dispatchEvent(new Event("swapped"));
  return changed;
}

/**
 * Shows the answer to a form, in place of any page that is still on its way.
 * @param {Document} page
 * @param {string} url
 */
export function showAnswer(page, url) {
  newest++;
  history.replaceState(null, "", url);
  swapIn(page);
}

/**
 * Returns the parts that changed, or null if a newer request took over. An answer that is another
 * kind of page, such as signing in, is opened as usual. Throws if there is no answer.
 * @param {string} url
 */
export async function show(url) {
  const request = ++newest;
  const answer = await fetch(url, { signal: AbortSignal.timeout?.(PATIENCE) });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (request !== newest) return null;
  if (answer.status >= 500) throw new Error(answer.statusText);
  if (!page.getElementById("board")) {
    location.assign(url);
    return null;
  }
  history.replaceState(null, "", answer.url);
  return swapIn(page);
}
