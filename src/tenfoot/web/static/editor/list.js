// The key as a list: its filter, and the mark on the chosen line.

import { all, one } from "../page.js";

/** @type {HTMLInputElement} */
const filter = one("#filter");
/** @type {HTMLSelectElement} It gives the mark that a line must have to be shown, if any. */
const only = one("#only");
let isNarrowed = false;

/**
 * @param {string} kind
 * @param {string} key
 * @param {boolean} bringIntoView
 */
export function markList(kind, key, bringIntoView) {
  document.querySelector("#key-pane [aria-current]")?.removeAttribute("aria-current");
  const line = document.querySelector(`[data-choose="${kind}"][data-id="${CSS.escape(key)}"]`);
  line?.setAttribute("aria-current", "true");
  if (isNarrowed) narrow();
  if (bringIntoView) line?.scrollIntoView({ block: "nearest" });
}

function narrow() {
  const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
  const mark = only.value;
  isNarrowed = Boolean(words.length || mark);
  for (const line of all("#key li")) {
    const text = line.textContent?.toLowerCase() ?? "";
    const hidden = !words.every((word) => text.includes(word)) || Boolean(mark && !line.querySelector(`[data-mark="${mark}"]`));
    if (line.hidden !== hidden) line.hidden = hidden;
  }
}

filter.addEventListener("input", narrow);
filter.addEventListener("keydown", ({ key }) => key === "Enter" && all("#key li:not([hidden]) button")[0]?.click());
only.addEventListener("change", narrow);
