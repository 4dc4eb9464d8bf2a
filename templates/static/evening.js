// Shows new pairings and results while an evening's page is in view, unless a form is being filled in.

/** In milliseconds. */
const EVERY = 5000;
const PATIENCE = 20000;

let timer = 0;

const evening = () => document.getElementById("evening");

function isBusy() {
  const fields = [...document.querySelectorAll("main input")].filter(
    (field) => field instanceof HTMLInputElement,
  );
  return (
    document.querySelector("#refusal, .board details[open], #close[open]") !== null ||
    fields.some(
      (field) =>
        field === document.activeElement ||
        (field.type === "checkbox"
          ? field.checked !== field.defaultChecked
          : field.value !== field.defaultValue),
    )
  );
}

/** @param {HTMLElement} old */
async function catchUp(old) {
  const answer = await fetch(old.dataset.url ?? "", { signal: AbortSignal.timeout?.(PATIENCE) });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const fresh = page.getElementById("evening");
  if (fresh && fresh.dataset.pulse !== old.dataset.pulse && !isBusy()) old.replaceWith(fresh);
}

async function poll() {
  const shown = evening();
  if (document.hidden || !shown?.hasAttribute("data-open")) return;
  try {
    await catchUp(shown);
  } catch {
    // No connection now; the next poll tries again.
  }
  clearTimeout(timer);
  timer = setTimeout(poll, EVERY);
}

document.addEventListener("change", () => {
  const count = document.getElementById("here-count");
  if (count) count.textContent = String(document.querySelectorAll("[name=present]:checked").length);
});
document.addEventListener("visibilitychange", poll);
timer = setTimeout(poll, EVERY);
