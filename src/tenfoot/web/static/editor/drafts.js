// Keeps what was typed until the server has it, through redrawing and reloading.

import { all, on, one } from "../page.js";
import { heldIn, put, savedIn } from "./controls.js";

/**
 * @typedef {import("./controls.js").Control} Control
 * @typedef {{ value: string, was: string, reason?: string }} Draft `was` is what the field held when typing began.
 */

const STORE = `drafts ${location.pathname}`;
const UNSENT = "This is not saved yet.";
const CHANGED = "This has been changed since you typed here. Save yours in its place, or discard yours.";

/** @type {Record<string, Draft>} */
const drafts = JSON.parse(localStorage.getItem(STORE) ?? "{}");
for (const draft of Object.values(drafts)) draft.reason ??= UNSENT;

/** @type {WeakMap<Element, string>} Why each form with a button of its own was last refused. */
export const refusals = new WeakMap();

/** @type {(control: Control) => string} */
const nameOf = (control) => control.dataset.draft ?? "";

/** @type {(control: Control) => Draft | undefined} */
export const draftIn = (control) => drafts[nameOf(control)];

/** @type {(control: Control) => boolean} Whether saving it would overwrite what the referee has not seen. */
export const isOvertaken = (control) => ![undefined, savedIn(control)].includes(draftIn(control)?.was);

/**
 * @param {Control} control
 * @param {string} [reason] Why it is not saved.
 */
export function keep(control, reason) {
  drafts[nameOf(control)] = { value: heldIn(control), was: draftIn(control)?.was ?? savedIn(control), reason };
  store();
}

/**
 * Let go of a draft that has been saved or discarded, unless typing has gone on since.
 * @param {Control} control
 * @param {string} value
 */
export function release(control, value = heldIn(control)) {
  const draft = draftIn(control);
  if (draft && draft.value !== value) draft.was = value.trim();
  else delete drafts[nameOf(control)];
  store();
}

/** Give each control its draft, or else what the server gave it, and say beside each draft why it is not saved. */
export function restore() {
  for (const note of all("#part .held")) note.remove();
  for (const control of /** @type {Control[]} */ (all("#part [data-draft]"))) {
    if (draftIn(control)?.value === savedIn(control)) release(control, savedIn(control));
    const draft = draftIn(control);
    put(control, draft?.value ?? savedIn(control));
    // A form with a button of its own plainly waits for that.
    const reason = control.form ? "" : isOvertaken(control) ? CHANGED : draft?.reason;
    control.setAttribute("aria-invalid", String(Boolean(reason)));
    if (reason) control.closest(".field")?.append(noteOf(reason));
  }
  for (const form of all("#part form")) {
    const reason = refusals.get(form);
    if (reason) one(".row", form).before(noteOf(reason));
  }
}

/** @param {string} reason */
function noteOf(reason) {
  const note = document.importNode(/** @type {HTMLTemplateElement} */ (one("#held")).content, true);
  one("p", note).textContent = reason;
  return note;
}

function store() {
  try {
    if (Object.keys(drafts).length) localStorage.setItem(STORE, JSON.stringify(drafts));
    else localStorage.removeItem(STORE);
  } catch {
    // The browser's store is full, so the draft lasts only as long as the page.
  }
}

on("input", "#part [data-draft]", (/** @type {Control} */ control) => keep(control));
