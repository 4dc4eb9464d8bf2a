// Notices a move or a line of chat while the page is open and in view.
import { all, announce, first, show } from "./page.js";
import "./seen.js";

/** In milliseconds. The longer nothing happens, the less often we ask. */
const SOONEST = 2000;
const LATEST = 30000;

let pause = SOONEST;
let timer = 0;

const standing = () => first("#standing")?.dataset ?? {};
const lastSaid = () => all(".said").at(-1);

/** A move that is being built stays. The answer to a form has no address to fetch again. */
function address() {
  const page = new URL(standing().builtUrl ?? "", location.href);
  if (page.pathname !== location.pathname) return page.href;
  const url = new URL(location.href);
  for (const passing of ["done", "after"]) url.searchParams.delete(passing);
  return url.href;
}

async function catchUp() {
  const [{ turn }, said] = [standing(), lastSaid()?.textContent];
  const told = all("#news, #offer").map((part) => part.textContent);
  if (!(await show(address()))) return;
  if (standing().turn !== turn && /[?&](draft|move)=/.test(location.search)) {
    await show(standing().url ?? "");
  }
  const news = all("#news, #offer").filter((part) => !told.includes(part.textContent));
  const line = lastSaid();
  if (news.length) news.push(...all("#say"));
  announce(line && line.textContent !== said ? [...news, line] : news);
  pause = SOONEST;
}

async function poll() {
  if (document.hidden) return;
  try {
    const answer = await fetch(standing().pulseUrl ?? "");
    const changed = answer.ok && (await answer.text()) !== standing().pulse;
    if (changed && !first("[aria-busy]")) await catchUp();
  } catch {
    // No connection now; the next poll tries again.
  }
  clearTimeout(timer);
  timer = setTimeout(poll, pause);
  pause = Math.min(pause * 1.1, LATEST);
}

document.addEventListener("visibilitychange", () => {
  pause = SOONEST;
  poll();
});
timer = setTimeout(poll, pause);
