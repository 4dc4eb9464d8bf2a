// Tells the club that the member has looked at this page, so that its postponed mail isn't sent.

const form = /** @type {HTMLFormElement} */ (document.getElementById("seen"));
const body = new URLSearchParams();
for (const field of form.querySelectorAll("input")) body.set(field.name, field.value);

function report() {
  if (document.hidden) return;
  document.removeEventListener("visibilitychange", report);
  // If this fails, the mail is sent.
  fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => {});
}

document.addEventListener("visibilitychange", report);
report();
