// Lets phones in and shuts them out, and keeps the panel with their link up to date while it is in sight.

import { morph } from "./morph.js";
import { complain, on, one, request, requestQuietly } from "./page.js";

const LOOK_EVERY = 1500;

let chosenHost = "";
let latest = 0;

async function redraw() {
  const panel = one("dialog[open] [data-phones]");
  if (!panel || document.hidden) return;
  const mine = ++latest;
  const asked = new URLSearchParams({ whose: panel.dataset.phones ?? "", host: chosenHost });
  // The page has its own banner for a table that does not answer.
  const answer = await requestQuietly(`phones?${asked}`);
  if (answer && mine === latest) morph(panel, answer.html);
}

on("click", "[data-let-in]", (button) =>
  request("phones", { let_in: button.dataset.letIn === "true" }).then(redraw, complain));

on("click", "[data-host]", (button) => {
  chosenHost = button.dataset.host ?? "";
  redraw();
});

on("click", "[data-new-link]", () =>
  request(`${document.body.dataset.home}api/players-link`, {}).then(() => location.reload(), complain));

on("click", "[data-open]", redraw);
setInterval(redraw, LOOK_EVERY);
