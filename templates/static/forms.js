// The forms on a page with a board. What is typed is kept in this tab until the club has accepted
// it, and a form is sent from here, so that the page stays when there is no connection.
import { all, announce, first, isTextField, PATIENCE, showAnswer } from "./page.js";

/** Two players may share a phone, so the seat is part of the key. */
const STORE = `typed ${location.pathname} ${first("#standing")?.dataset.seat ?? ""}`;

/** The unsent text of each field, by its name. @type {Record<string, string>} */
const typed = load();
let sending = false;

function load() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE) ?? "{}");
  } catch {
    return {};
  }
}

function save() {
  try {
    sessionStorage.setItem(STORE, JSON.stringify(typed));
  } catch {
    // Storage is switched off, so the text lasts only as long as this page.
  }
}

/** Returns the fields that had lost their text. */
function refill() {
  const fields = all("main input, main textarea").filter(isTextField);
  const lost = fields.filter(({ name, value }) => name in typed && typed[name] !== value);
  for (const field of lost) field.value = typed[field.name];
  return lost;
}

/**
 * Text that was typed while the form was on its way stays. A played move ends a typed one.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} sent
 */
function forget(form, sent) {
  const fields = all("input, textarea", form).filter(isTextField);
  const edited = fields.filter(({ name, value }) => sent.get(name) !== value);
  for (const name of sent.keys()) delete typed[name];
  for (const { name, value } of edited) typed[name] = value;
  form.dataset.sent = "";
  save();
}

/** @param {Element} pressed */
function sayUnsent(pressed) {
  const warning = Object.assign(document.createElement("p"), { id: "unsent" });
  warning.textContent = first("#board .news")?.dataset.unsent ?? "";
  const onBoard = pressed.closest(".reach");
  warning.className = onBoard ? "warning" : "notice bad";
  if (onBoard) first("#say")?.prepend(warning);
  else pressed.closest("form")?.append(warning);
  warning.scrollIntoView({ block: "nearest" });
  announce([warning]);
}

/** @param {Document} page */
const templateOf = (page) => page.querySelector("main")?.dataset.template;

/** After a refusal its reason must be in view, and after a preview the table. */
function revealAnswer() {
  const [reason, field] = [first("#refusal"), first("[aria-invalid]")];
  reason?.closest("details")?.setAttribute("open", "");
  if (!reason) scrollTo(0, 0);
  (field ?? first("#say"))?.focus({ preventScroll: !field });
  reason?.scrollIntoView({ block: "nearest" });
}

/**
 * An accepted form is answered with a redirect, and a refused or previewed one with this page.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const values = new URLSearchParams();
  for (const [name, value] of new FormData(form)) values.append(name, String(value));
  if (button instanceof HTMLButtonElement && button.name) values.append(button.name, button.value);
  const signal = AbortSignal.timeout?.(PATIENCE);
  const posts = form.method === "post";
  const answer = await (posts
    ? fetch(form.action, { method: "POST", body: values, signal })
    : fetch(`${form.action.split("?")[0]}?${values}`, { signal }));
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const same = templateOf(page) === templateOf(document);
  if (answer.status >= 500 && !same) throw new Error(answer.statusText);

  if (answer.redirected) {
    forget(form, values);
    if (!same || !("stays" in form.dataset)) return location.assign(answer.url);
    showAnswer(page, answer.url);
    announce(all("[role=status]"));
  } else if (same) {
    const builtUrl = page.getElementById("standing")?.dataset.builtUrl;
    showAnswer(page, posts ? (builtUrl ?? location.href) : answer.url);
    revealAnswer();
  } else {
    // The answer is another page, such as signing in. Nothing was done, so the browser asks again.
    form.submit();
  }
}

/**
 * @param {Element} pressed
 * @param {() => Promise<void>} request
 */
async function attempt(pressed, request) {
  if (sending) return;
  sending = true;
  first("#unsent")?.remove();
  pressed.setAttribute("aria-busy", "true");
  await request().catch(() => sayUnsent(pressed));
  pressed.removeAttribute("aria-busy");
  sending = false;
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const leaves = form.method === "get" && new URL(form.action).pathname !== location.pathname;
  if (event.defaultPrevented || leaves || event.submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  attempt(event.submitter ?? form, () => send(form, event.submitter));
});

// In a lesson, Confirm is a link.
document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a#confirm");
  if (event.defaultPrevented || !(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  attempt(link, async () => {
    const answer = await fetch(link.href, { signal: AbortSignal.timeout?.(PATIENCE) });
    if (answer.status >= 500) throw new Error(answer.statusText);
    location.assign(answer.url);
  });
});

document.addEventListener("input", (event) => {
  const field = /** @type {Element} */ (event.target);
  if (!isTextField(field)) return;
  typed[field.name] = field.value;
  save();
});

document.addEventListener("swapped", refill);
for (const field of refill()) field.closest("details")?.setAttribute("open", "");
