// Puts the odds on the buttons. They come a moment after the page, so that no tap waits for them.

import { all, request } from "./page.js";

const PAUSE = 120;
let waiting;

async function fill() {
  const answer = await request("chances").catch(() => null);
  if (answer?.token !== document.body.dataset.token) return;
  for (const spot of all("[data-chance]")) {
    const caption = answer.chances[spot.dataset.chance] ?? "";
    spot.textContent = spot.closest(".primary") ? caption : caption.split(" · ")[0];
    spot.title = caption;
  }
  for (const spot of all("[data-forecast]")) spot.textContent = answer.forecast;
}

document.addEventListener("drawn", () => {
  clearTimeout(waiting);
  waiting = setTimeout(fill, PAUSE);
});
