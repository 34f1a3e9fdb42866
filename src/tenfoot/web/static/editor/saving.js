// Sends what the forms and buttons of the chosen part describe.

import { all, complain, on, one, request, tell } from "../page.js";
import { heldIn, keysIn, savedIn } from "./controls.js";
import { draftIn, isOvertaken, keep, refusals, release, restore } from "./drafts.js";
import { change } from "./state.js";
import { choose, foldAway, redraw, setFold, setSplit } from "./view.js";

/**
 * @typedef {import("./controls.js").Control} Control
 * @typedef {import("./state.js").Edit} Edit
 */

const DOUBLE_TAP = 400;

/** Whether a button's edits are yet to be drawn. Another tap meanwhile would name a place in a list that has moved. */
let busy = false;
let lastTap = 0;

/** @type {(within: Element) => Control[]} */
const controlsIn = (within) => all("[data-draft]", within);

/** @type {(error: unknown) => string} */
const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Make the edits that some keys come to, by the attributes of the form or group that holds them.
 * @param {HTMLElement} holder
 * @param {Record<string, unknown>} keys
 * @returns {Promise<Edit[]>}
 */
async function send({ dataset: { at = "[]", makes, read } }, keys) {
  const own = makes ? JSON.parse(makes) : [{ edit: "revise", at: JSON.parse(at), keys: {} }];
  Object.assign(own[0].keys ?? own[0], keys);
  const { edits, notes } = read ? await request("pasted", { ...JSON.parse(read), ...keys }) : { edits: own, notes: [] };
  one("#saved").textContent = await change("edits", edits);
  if (notes.length) tell(notes.join(" "), { briefly: false });
  return edits;
}

/** @type {(refused: Element | null) => void} The reason stands below its field, which may be the last in view. */
const showReason = (refused) => refused?.querySelector(".held")?.scrollIntoView({ block: "nearest" });

/** @param {Control} control */
async function saveField(control) {
  const value = heldIn(control);
  keep(control);
  try {
    await send(/** @type {HTMLElement} */ (control.closest(".fields")), keysIn(control));
    release(control, value);
  } catch (error) {
    if (control.isConnected) keep(control, reasonOf(error));
    // The referee may have gone on to another room, and must not think that this was saved.
    redraw().then(() => (control.isConnected ? showReason(control.closest(".field")) : complain(error)));
    restore();
  }
}

/** @param {Edit} made Show the room that it has made, if it has made one. */
function follow({ edit, at, keys, id, to, into }) {
  const room = { split: id, renumber: to, merge: into, add: at?.join() === "room" && keys.id }[edit];
  if (room) choose({ kind: "room", key: room });
}

/** @param {HTMLFormElement} form */
function putAway(form) {
  for (const control of controlsIn(form)) release(control);
  return form.closest(".entry") ? setSplit(null) : setFold(form.dataset.fold ?? "", false);
}

/** @param {() => Promise<unknown>} task */
async function alone(task) {
  if (busy) return;
  busy = true;
  try {
    await task().catch(complain);
    await redraw();
  } finally {
    busy = false;
  }
}

on("change", "#part .fields:not(form) [data-draft]", (/** @type {Control} */ control) => {
  if (isOvertaken(control) || (!draftIn(control) && heldIn(control) === savedIn(control))) restore();
  else saveField(control);
});

on("submit", "#part form", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  refusals.delete(form);
  alone(async () => {
    try {
      const [first] = await send(form, Object.assign({}, ...controlsIn(form).map(keysIn)));
      putAway(form);
      follow(first);
    } catch (error) {
      refusals.set(form, reasonOf(error));
      restore();
      showReason(form);
    }
  });
});

on("click", "[data-edits]", (button, event) => {
  // The second tap of a double one would fall on whatever has taken this button's place.
  if (event.detail > 1 && performance.now() - lastTap < DOUBLE_TAP) return;
  lastTap = performance.now();
  alone(async () => {
    const edits = JSON.parse(button.dataset.edits ?? "[]");
    const summary = await change("edits", edits);
    one("#saved").textContent = summary;
    if (edits[0].edit !== "remove") return;
    foldAway(edits[0].at);
    if (edits[0].at.length === 2) tell(`${summary}. Undo brings it back.`);
  });
});

on("click", "#part [data-cancel]", (/** @type {HTMLButtonElement} */ { form }) => form && putAway(form));

on("click", ".held button", (button) => {
  const control = controlsIn(button.closest(".field") ?? button).find(draftIn);
  if (!control) return;
  if ("save" in button.dataset) return saveField(control);
  release(control);
  restore();
});

on("click", "[data-split]", ({ dataset: { split } }) => {
  if (split !== "caret") return setSplit(Number(split));
  /** @type {HTMLTextAreaElement} */
  const { value, selectionStart } = one(".entry textarea");
  // A finger seldom puts the cursor between two words, so it is taken back to the start of its word.
  let start = selectionStart;
  while (start && /^\p{LC}\p{Ll}/u.test(value.slice(start - 1, start + 1))) start--;
  // The server counts letters and not UTF-16 units, and has trimmed what it saved.
  const before = [...value.slice(0, start).trimStart()].length;
  if (before && value.slice(start).trim()) return setSplit(before);
  tell("Put the cursor where the new room begins, and then split.");
});

// On an iPad a tap on a button leaves the cursor in its field, which would then not be saved first.
document.addEventListener("click", ({ target }) => {
  const typing = document.activeElement;
  if (target instanceof Element && target.closest("button, a") && typing?.matches("[data-draft]")) /** @type {Control} */ (typing).blur();
}, { capture: true });
