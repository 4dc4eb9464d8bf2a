// Tells the club that the member has looked at this page, so that its postponed mail isn't sent.
// An open game page gets a new form with the turn that it notices.

function report() {
  const form = document.getElementById("seen");
  if (document.hidden || !(form instanceof HTMLFormElement)) return;
  const body = new URLSearchParams();
  for (const field of form.querySelectorAll("input")) body.set(field.name, field.value);
  form.remove();
  // If this fails, the mail is sent.
  fetch(form.action, { method: "POST", body, redirect: "manual" }).catch(() => {});
}

for (const kind of ["visibilitychange", "swapped"]) document.addEventListener(kind, report);
report();
