// The form that asks which value of a setting gives a figure. Its settings are the numbers that the page shows.

import { all, on, one } from "../page.js";

const setting = /** @type {HTMLSelectElement} */ (one("#tuning [name=setting]"));
const [low, high] = /** @type {HTMLInputElement[]} */ (all("#tuning :is([name=low], [name=high])"));

/** @type {Map<string, HTMLInputElement>} Each setting's own field, by its key. */
const fields = new Map();

/** @param {HTMLElement} section */
function groupOf(section) {
  const group = document.createElement("optgroup");
  group.label = one("h2", section).textContent;
  for (const form of all(":scope > form.number, :scope > details > form.number", section)) {
    const [key, fold] = [form.dataset.key ?? "", form.parentElement ?? section];
    const within = fold === section ? "" : `${one("b", fold).textContent}: `;
    group.append(new Option(within + one("b", form).textContent, key));
    fields.set(key, /** @type {HTMLInputElement} */ (one("input", form)));
  }
  return group;
}

/** Values on both sides of the present one. */
function suggestRange() {
  const field = fields.get(setting.value);
  if (!field) return;
  const now = field.valueAsNumber || 0;
  for (const end of [low, high]) for (const limit of ["min", "max"]) end.setAttribute(limit, field.getAttribute(limit) ?? "");
  high.valueAsNumber = Math.min(Math.max(now * 2, 6), field.max ? Number(field.max) : Infinity);
  low.valueAsNumber = Math.max(Math.min(now || 1, Math.max(Math.floor(now / 2), 1), high.valueAsNumber - 1), field.min ? Number(field.min) : -Infinity);
}

on("click", "[data-open=tuning]", () => {
  const chosen = setting.value;
  // Simulated parties take none of a ruleset's own actions.
  const groups = all(".section:not([data-key=actions])").map(groupOf);
  setting.replaceChildren(...groups.filter((group) => group.children.length));
  setting.value = chosen;
  if (setting.value) return;
  setting.value = one(".section[data-key=encounters] > form.number")?.dataset.key ?? "";
  suggestRange();
});
setting.addEventListener("change", suggestRange);

/** @param {HTMLFormElement} form */
export const aimIn = (form) => ({
  metric: form.metric.value,
  wanted: form.wanted.valueAsNumber,
  setting: setting.value,
  low: low.valueAsNumber,
  high: high.valueAsNumber,
});
