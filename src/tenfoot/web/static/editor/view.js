// What the page shows: the chosen part, and what is unfolded in it. The server draws it.

import { morph } from "../morph.js";
import { all, complain, on, one, request } from "../page.js";
import { restore } from "./drafts.js";
import { markList } from "./list.js";
import { chooseRoom, chosenRoom, inTurn, noteRevision, onChange, onChoice } from "./state.js";

/** @typedef {{ kind: string, key: string }} Chosen As in web/editor/drawing.py. */

const STORE = `unfolded ${location.pathname}`;

const part = one("#part");
/** @type {Chosen} */
let chosen = { kind: part.dataset.kind ?? "room", key: part.dataset.id ?? "" };
let near = Number(part.dataset.near);
let listed = document.body.dataset.revision;
let waiting = false;

/** @type {{ unfolded: string[], split: number | null }} */
const kept = JSON.parse(sessionStorage.getItem(STORE) ?? '{ "unfolded": [], "split": null }');
const unfolded = new Set(kept.unfolded);
let { split } = kept;

/** Draw again, once all that has been sent is answered. */
export function redraw() {
  sessionStorage.setItem(STORE, JSON.stringify({ unfolded: [...unfolded], split }));
  if (waiting) return inTurn(async () => {});
  waiting = true;
  return inTurn(draw).catch(complain);
}

/** @param {AbortSignal} signal */
async function draw(signal) {
  waiting = false;
  const asked = chosen;
  const drawing = await request("view", { chosen, near, unfolded: [...unfolded], split, listed }, signal);
  if (asked !== chosen) return;
  const isAnother = part.dataset.kind !== drawing.chosen.kind || part.dataset.id !== drawing.chosen.key;
  ({ chosen, near, revision: listed } = drawing);
  Object.assign(part.dataset, { kind: chosen.kind, id: chosen.key });
  if (drawing.key) morph(one("#key"), drawing.key);
  morph(part, drawing.part);
  if (isAnother) part.scrollTop = 0;
  one("#title").textContent = drawing.title;
  one("#undo").toggleAttribute("disabled", !drawing.can_undo);
  one("#redo").toggleAttribute("disabled", !drawing.can_redo);
  restore();
  showChoice(isAnother);
  noteRevision(drawing.revision);
}

/** @param {Chosen} wanted */
export function choose(wanted) {
  [chosen, split] = [wanted, null];
  showChoice(true);
  return redraw();
}

/** @param {boolean} isAnother */
function showChoice(isAnother) {
  const { kind, key } = chosen;
  markList(kind, key, isAnother);
  chooseRoom(kind === "room" ? key : "");
  const query = new URLSearchParams(key ? { [kind]: key } : { part: kind });
  if (document.body.dataset.pane === "map") query.set("pane", "map");
  if (location.search !== `?${query}`) history.replaceState(null, "", `?${query}`);
}

/** @param {string} pane */
function showPane(pane) {
  document.body.dataset.pane = pane;
  for (const button of all("[data-show]")) button.setAttribute("aria-pressed", String(button.dataset.show === pane));
  showChoice(true);
}

/**
 * @param {string} fold
 * @param {boolean} open
 */
export async function setFold(fold, open) {
  open ? unfolded.add(fold) : unfolded.delete(fold);
  await redraw();
  if (open) begin(all("#part [data-fold]").find((form) => form.dataset.fold === fold));
}

/** @param {number | null} start */
export async function setSplit(start) {
  split = start;
  await redraw();
  if (start !== null) begin(one("#part .entry form"));
}

/** @param {HTMLElement | undefined} form One that has just appeared. */
function begin(form) {
  form?.scrollIntoView({ block: "nearest" });
  /** @type {HTMLElement | null | undefined} */ (form?.querySelector("[data-draft]"))?.focus();
}

/** @param {(string | number)[]} at A part that is gone. The next in its list takes its place, and must not unfold. */
export function foldAway(at) {
  const opening = JSON.stringify(at).slice(0, -1);
  for (const fold of unfolded) if (fold === `${opening}]` || fold.startsWith(`${opening},`)) unfolded.delete(fold);
}

on("click", "[data-choose]", ({ dataset: { choose: kind = "", id: key = "" } }) => {
  choose({ kind, key });
  if (kind !== "room" || document.body.dataset.pane === "key") showPane("part");
});
on("click", "[data-show]", (button) => showPane(button.dataset.show ?? ""));
on("click", "[data-unfold]", ({ dataset: { unfold = "" } }) => setFold(unfold, !unfolded.has(unfold)));
on("change", "[data-unfold-chosen]", (/** @type {HTMLSelectElement} */ list) => setFold(list.value, true));

onChange(redraw);
onChoice((room) => room && room !== (chosen.kind === "room" && chosen.key) && choose({ kind: "room", key: chosenRoom() }));
// Another tab, or play, may have changed the dungeon meanwhile.
addEventListener("focus", redraw);
document.addEventListener("visibilitychange", () => document.hidden || redraw());

showPane(document.body.dataset.pane ?? "part");
restore();
if (unfolded.size || split !== null) redraw();
