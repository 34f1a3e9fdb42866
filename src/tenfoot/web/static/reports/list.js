// The list of reports, and the dungeons that one can be asked for.

import { complain, on, one, request } from "../page.js";
import { chosenGame } from "./links.js";

/** @type {HTMLSelectElement} */
const games = one("[name=rules]");
const usual = localStorage.getItem("rules") ?? "";
if ([...games.options].some((option) => option.value === usual)) games.value = usual;

on("click", "[data-generate]", (/** @type {HTMLButtonElement} */ button) => {
  button.disabled = true;
  request("../dungeons/edit", { dungeon: "generated" })
    .then(({ name }) => location.assign(`new?${new URLSearchParams({ library: name, rules: chosenGame() })}`), complain)
    .finally(() => button.removeAttribute("disabled"));
});

// The second click of a double click would land on the next report's button.
on("click", "[data-remove]", (button, event) => {
  if (event.detail < 2) request(`${button.dataset.remove}/remove`, {}).then(() => button.closest("article")?.remove(), complain);
});
