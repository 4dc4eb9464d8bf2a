// Presses the "show the options" buttons of parts/plan.html for you. The server still decides
// which options apply.

/** @param {HTMLFormElement} form */
function filledIn(form) {
  const values = new URLSearchParams();
  new FormData(form).forEach((value, name) => values.append(name, String(value)));
  return values;
}

/** @param {ParentNode} part */
function dropButtons(part) {
  part.querySelectorAll("[name=refresh]").forEach((button) => button.remove());
}

/**
 * The form as the server would show it next, if it can be reached.
 * @param {HTMLFormElement} form
 */
async function fetchAgain(form) {
  const body = filledIn(form);
  body.set("refresh", "game");
  const answer = await fetch(form.action, { method: "POST", body }).catch(() => null);
  const text = await answer?.text().catch(() => "");
  const page = new DOMParser().parseFromString(text ?? "", "text/html");
  return page.querySelector("[data-plan]")?.closest("form");
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLFormElement} fresh
 */
function replace(form, fresh) {
  const focused = document.activeElement?.id;
  const wasOpen = [...form.querySelectorAll("details[open]")].map((details) => details.id);
  dropButtons(fresh);
  form.replaceChildren(...fresh.childNodes);
  for (const id of wasOpen) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * What a member sees of the form: its fields and their values.
 * @param {HTMLFormElement} form
 */
function look(form) {
  const fields = [...form.querySelectorAll("[id]")].map((field) => field.id);
  const values = [...filledIn(form)].filter(
    ([name]) => name !== "once" && !name.startsWith("was."),
  );
  return JSON.stringify([fields, values]);
}

/**
 * Leaves the fields alone if they would look the same, so that an open list or keyboard stays open.
 * @param {HTMLFormElement} form
 * @param {HTMLFormElement} fresh
 */
function update(form, fresh) {
  if (look(form) !== look(fresh)) return replace(form, fresh);
  const notes = fresh.querySelectorAll("[name^='was.']");
  form.querySelectorAll("[name^='was.']").forEach((note, i) => note.replaceWith(notes[i]));
}

/** @param {HTMLFormElement} form */
async function refresh(form) {
  const sent = filledIn(form).toString();
  const fresh = await fetchAgain(form);
  if (!fresh) return;
  // What was chosen while we waited must not be undone.
  if (filledIn(form).toString() === sent) update(form, fresh);
  else await refresh(form);
}

const form = document.querySelector("[data-plan]")?.closest("form");
if (form) {
  dropButtons(form);
  // A text field changes as a button is being pressed, and replacing that button loses the press.
  let pressing = false;
  form.addEventListener("pointerdown", ({ target }) => {
    pressing = target instanceof HTMLButtonElement;
  });
  form.addEventListener("keydown", () => {
    pressing = false;
  });
  form.addEventListener("change", ({ target }) => {
    if (!pressing && target instanceof Element && target.matches("[data-plan] :not(#clock)"))
      refresh(form);
  });
}
