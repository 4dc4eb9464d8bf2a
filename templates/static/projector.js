// Keeps the projector view up to date, and sizes its text so that all of it is on the screen.

/** In milliseconds. */
const INTERVAL = 4000;
const PATIENCE = 15000;
/** In pixels. Below the smallest size the page scrolls instead. */
const SMALLEST = 11;
const LARGEST = 56;

const root = document.documentElement;
let timer = 0;

function fit() {
  let [fits, tooLarge] = [SMALLEST, Math.min(LARGEST, innerWidth / 22)];
  while (tooLarge - fits > 0.5) {
    const size = (fits + tooLarge) / 2;
    root.style.fontSize = `${size}px`;
    if (root.scrollHeight > root.clientHeight || root.scrollWidth > root.clientWidth)
      tooLarge = size;
    else fits = size;
  }
  root.style.fontSize = `${fits}px`;
}

async function catchUp() {
  const answer = await fetch(location.href, { signal: AbortSignal.timeout?.(PATIENCE) });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const [old, fresh] = [document.getElementById("screen"), page.getElementById("screen")];
  if (!answer.ok || !old || !fresh) throw new Error(answer.statusText);
  if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
}

async function poll() {
  const current = await catchUp().then(
    () => true,
    () => false,
  );
  document.getElementById("stale")?.toggleAttribute("hidden", current);
  fit();
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(poll, INTERVAL);
}

function keepAwake() {
  navigator.wakeLock?.request("screen").catch(() => {}); // A browser may refuse, which is harmless.
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  keepAwake();
  poll();
});
addEventListener("resize", fit);
addEventListener("online", poll);
addEventListener("beforeprint", () => root.style.removeProperty("font-size"));
addEventListener("afterprint", fit);
keepAwake();
fit();
timer = setTimeout(poll, INTERVAL);
