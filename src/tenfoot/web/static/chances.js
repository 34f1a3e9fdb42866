// Puts the odds on the buttons. They come a moment after the page, so that no tap waits for them.

import { all, request } from "./page.js";

const PAUSE = 120;
let waiting;

async function fill() {
  const answer = await request("chances").catch(() => null);
  if (answer?.token !== document.body.dataset.token) return;
  for (const spot of all(".chance")) {
    const parts = answer.chances[spot.closest("[data-order]").dataset.order] ?? [];
    spot.title = parts.join(" · ");
    spot.textContent = spot.closest(".primary") ? spot.title : (parts[0] ?? "");
  }
  for (const spot of all("[data-forecast]")) spot.textContent = answer.forecast;
}

document.addEventListener("drawn", () => {
  clearTimeout(waiting);
  waiting = setTimeout(fill, PAUSE);
});
