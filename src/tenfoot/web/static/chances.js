// Puts the odds on the buttons. They come a moment after the page, so that no tap waits for them.

import { asked } from "./live.js";
import { all, on, one, requestQuietly } from "./page.js";

const PAUSE = 120;
const root = document.documentElement;
let waiting;

/** The buttons in view come first, then those in menus, and last a closer estimate of any fight. */
async function fill() {
  for (const which of ["likely", "others", "fights"]) {
    const query = String(asked);
    const answer = await requestQuietly(`chances?which=${which}&${query}`);
    if (answer?.interrupted) return soon();
    if (answer?.token !== document.body.dataset.token || query !== String(asked)) return;
    writeAll(all(".action[data-order]:not(#key *)"), answer.chances);
    if ("forecast" in answer) for (const spot of all("[data-forecast]")) spot.textContent = answer.forecast;
    if (which === "others" && !answer.fights) return;
  }
}

/** For the button in a room's key that takes the party there. */
async function fillKey() {
  for (const footer of all("#key [data-odds-of-going]")) {
    const query = new URLSearchParams({ room: footer.dataset.oddsOfGoing });
    const answer = await requestQuietly(`key/chances?${query}`);
    if (answer?.interrupted && one("#key").open) return fillKey();
    writeAll(all(".action[data-order]", footer), answer?.chances ?? {});
  }
}

function writeAll(buttons, captions) {
  for (const button of buttons) {
    const caption = captions[button.dataset.order];
    if (caption) write(button, caption);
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
document.addEventListener("key-filled", fillKey);

function showOdds(odds) {
  localStorage.setItem("odds", (root.dataset.odds = odds));
  one("[data-odds-switch]").ariaPressed = String(odds === "all");
}

on("click", "[data-odds-switch]", () => showOdds(root.dataset.odds ? "" : "all"));
showOdds(root.dataset.odds);
