// Notices a new turn, result or invitation while My games is open, and brings the page up to date.

/** In milliseconds. A hidden tab asks too, since its title counts the games that wait. */
const IN_VIEW = 10000;
const HIDDEN = 60000;
const PATIENCE = 20000;

const announcer = document.createElement("div");
announcer.className = "unseen";
announcer.setAttribute("aria-live", "polite");
document.querySelector("main")?.append(announcer);

let timer = 0;

/** @param {string} url */
async function fetchText(url) {
  const answer = await fetch(url, { signal: AbortSignal.timeout?.(PATIENCE) });
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.text();
}

/** The links of the games in which it is the reader's turn. @param {Element} home */
function waiting(home) {
  return [...home.querySelectorAll(".waiting a")];
}

async function catchUp() {
  const page = new DOMParser().parseFromString(await fetchText("/"), "text/html");
  const [old, fresh] = [document.getElementById("home"), page.getElementById("home")];
  if (!old || !fresh) return;
  const known = waiting(old).map((link) => link.getAttribute("href"));
  const focused = document.activeElement?.getAttribute("href");
  old.replaceWith(fresh);
  document.title = page.title;
  [...fresh.querySelectorAll("a")]
    .find(
      (link) => document.activeElement === document.body && link.getAttribute("href") === focused,
    )
    ?.focus({ preventScroll: true });
  announcer.textContent = waiting(fresh)
    .filter((link) => !known.includes(link.getAttribute("href")))
    .map((link) => `${fresh.dataset.yourTurn}: ${link.querySelector("strong")?.textContent}.`)
    .join(" ");
}

async function poll() {
  try {
    const pulse = await fetchText("/pulse");
    if (pulse !== document.getElementById("home")?.dataset.pulse) await catchUp();
  } catch {
    // No connection now; the next poll tries again.
  }
  clearTimeout(timer);
  timer = setTimeout(poll, document.hidden ? HIDDEN : IN_VIEW);
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden) poll();
});
timer = setTimeout(poll, IN_VIEW);
