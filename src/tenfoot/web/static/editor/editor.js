// The editor's page: undo and redo, dialogs, and beginning a crawl.

import { complain, on, one, request, tell, whileBusy } from "../page.js";
import "../reports/links.js";
import { draftIn } from "./drafts.js";
import "./saving.js";
import { change, inTurn } from "./state.js";

/** @param {"undo" | "redo"} way */
const step = (way) => change(way).then(tell, complain);

on("click", "#undo", () => step("undo"));
on("click", "#redo", () => step("redo"));

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // A field with unsent words keeps the browser's own undo.
  const typing = /** @type {HTMLInputElement} */ (event.target);
  if (typing.matches("input, textarea") && (!typing.dataset.draft || draftIn(typing))) return;
  event.preventDefault();
  one(key === "y" || event.shiftKey ? "#redo" : "#undo").click();
});

on("click", "[data-open]", (button) => /** @type {HTMLDialogElement} */ (one(`#${button.dataset.open}`)).showModal());
on("click", "[data-close]", (button) => button.closest("dialog")?.close());

/** @type {HTMLSelectElement | null} */
const game = document.querySelector("#play [name=rules]");
const lastChosen = [...(game?.options ?? [])].find(({ value }) => value === localStorage.getItem("rules"));
if (lastChosen) lastChosen.selected = true;

on("submit", "#play form", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  whileBusy(form, async () => {
    const { rules, party } = Object.fromEntries(new FormData(form));
    localStorage.setItem("rules", String(rules));
    const choice = { rules, party: party || null, library: form.dataset.library };
    const { url } = await inTurn((signal) => request(`${form.dataset.home}api/crawls`, choice, signal));
    location.assign(url);
  });
});
