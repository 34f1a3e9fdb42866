// Puts the odds on the buttons. They come a moment after the page, so that no tap waits for them.

import { asked } from "./live.js";
import { all, on, one, request } from "./page.js";

const PAUSE = 120;
const root = document.documentElement;
let waiting;

/** The buttons in view come first, and then those in menus. */
async function fill() {
  for (const which of ["likely", "others"]) {
    const query = String(asked);
    const answer = await request(`chances?which=${which}&${query}`).catch(() => null);
    if (answer?.interrupted) return soon();
    if (answer?.token !== document.body.dataset.token || query !== String(asked)) return;
    for (const button of all(".action[data-order]:not(#key *)")) {
      const caption = answer.chances[button.dataset.order];
      if (caption) write(button, caption);
    }
    if ("forecast" in answer) for (const spot of all("[data-forecast]")) spot.textContent = answer.forecast;
  }
}

function write(button, { parts, death }) {
  const roomy = button.matches(".lead, [data-menu-of] *, dialog *");
  for (const spot of all(".chance", button)) spot.textContent = (roomy ? parts : parts.slice(0, 1)).join(" · ");
  for (const spot of all(".death", button)) spot.textContent = death;
}

function soon() {
  clearTimeout(waiting);
  waiting = setTimeout(fill, PAUSE);
}

document.addEventListener("filled", soon);

function showOdds(odds) {
  localStorage.setItem("odds", (root.dataset.odds = odds));
  one("[data-odds-switch]").ariaPressed = String(odds === "all");
}

on("click", "[data-odds-switch]", () => showOdds(root.dataset.odds ? "" : "all"));
showOdds(root.dataset.odds);
