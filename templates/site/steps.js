// Steps through an exported game, by buttons, arrow keys and links such as #move=12.
// It is no module and fetches nothing, since browsers allow neither to a page in a folder.
"use strict";

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} packed See daemon/transfer/site_steps.h. */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(stream).text()).split("\0");
}

/** @param {HTMLElement} row */
function linkToMove(row) {
  const cell = row.children[2];
  const link = document.createElement("a");
  link.href = `#move=${row.dataset.move}`;
  link.append(...cell.childNodes);
  link.addEventListener("click", () => byId("stepper").scrollIntoView());
  cell.append(link);
}

/** @param {string[]} moments */
function offerSteps(moments) {
  const last = moments.length - 1;
  const rows = [...document.querySelectorAll("tr")].filter((row) => row.dataset.move);
  let shown = last;

  /** @type {Record<string, () => number>} */
  const targets = {
    "move-first": () => 0,
    "move-back": () => Math.max(shown - 1, 0),
    "move-on": () => Math.min(shown + 1, last),
    "move-last": () => last,
  };
  /** @type {Record<string, string>} */
  const keys = { ArrowLeft: "move-back", ArrowRight: "move-on" };

  /** @param {number} number */
  function show(number) {
    if (number !== shown) {
      byId("moment").innerHTML = moments[number];
      byId("spoken").textContent = document.querySelector(".told p")?.textContent ?? "";
    }
    shown = number;
    for (const row of rows) row.ariaCurrent = row.dataset.move === `${number}` ? "true" : null;
    for (const id in targets) byId(id).ariaDisabled = `${targets[id]() === number}`;
  }

  function showLinked() {
    const linked = /^#move=(\d+)$/.exec(location.hash);
    show(linked ? Math.min(Number(linked[1]), last) : last);
  }

  for (const id in targets) {
    byId(id).addEventListener("click", () => {
      show(targets[id]());
      history.replaceState(null, "", `#move=${shown}`);
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !keys[event.key])
      return;
    event.preventDefault();
    byId(keys[event.key]).click();
  });
  addEventListener("hashchange", showLinked);
  rows.forEach(linkToMove);
  showLinked();
  byId("step-buttons").hidden = false;
}

if ("DecompressionStream" in window) unpack(byId("stepper").dataset.moments ?? "").then(offerSteps);
