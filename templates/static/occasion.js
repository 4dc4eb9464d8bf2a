// A banner and confetti over the table, for a feat or a win. The page says the same in words.
import { first } from "./page.js";

const SNIPPETS = 36;

/**
 * Returns what it added, which removes itself at the end.
 * @param {string} words
 * @param {{delay: number, duration: number}} timing
 */
export function celebrate(words, timing) {
  const party = Object.assign(document.createElement("div"), { className: "occasion" });
  party.setAttribute("aria-hidden", "true");
  first("#board .frame")?.append(party);
  const reach = Math.max(party.clientWidth, party.clientHeight) / 2;
  for (let count = 0; count < SNIPPETS; count++) {
    const [angle, far] = [Math.random() * 2 * Math.PI, reach * (0.4 + 0.6 * Math.random())];
    const [x, y] = [far * Math.cos(angle), far * Math.sin(angle)];
    const transform = [
      "translate(0, 0) rotate(0deg)",
      `translate(${x}px, ${y}px) rotate(${x * 3}deg)`,
      `translate(${x * 1.1}px, ${y + reach / 2}px) rotate(${x * 5}deg)`,
    ];
    const snippet = party.appendChild(document.createElement("i"));
    snippet.animate({ transform, opacity: [1, 1, 1, 0], easing: ["ease-out", "ease-in"] }, timing);
  }
  const banner = party.appendChild(document.createElement("strong"));
  banner.textContent = words;
  const keyframes = {
    opacity: [0, 1, 1, 1, 0],
    scale: [0.3, 1.15, 1, 1, 1],
    offset: [0, 0.12, 0.2, 0.85, 1],
  };
  banner.animate(keyframes, timing).onfinish = () => party.remove();
  return party;
}
