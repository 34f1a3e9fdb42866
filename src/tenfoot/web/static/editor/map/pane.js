// The editor's map pane: its modes, its levels, and the bar that says what to do next.

import { all, on, one } from "../../page.js";
import { chooseRoom, chosenRoom, onChange, onChoice } from "../state.js";
import { bringIntoView, draw, view } from "./canvas.js";
import { choosePicture, sendFile } from "./chooser.js";
import { doors } from "./doors.js";
import { framing, useAsPicture } from "./framing.js";
import { moving } from "./moving.js";
import { nextUnplaced, placing } from "./placing.js";
import { change, choose, chosen, isPlaced, load, news, picture, redraw, roomNamed, sheet } from "./sheet.js";

/**
 * @typedef {{ bar: string, say: string, title?: string }} Prompt `bar` names the row of controls that goes with it.
 * @typedef {import("../../viewport.js").Tool & { show(): Prompt, leave(): void, enter?(): void, uncropped?(): boolean }} Mode
 */

/** @type {Record<string, Mode>} */
const MODES = { picture: framing, rooms: placing, doors, move: moving };
const NEW_LEVEL = "new";

const pane = one("#map-pane");
const levels = /** @type {HTMLSelectElement} */ (one("[data-levels]", pane));

/** The editor rewrites the address as rooms are chosen, so this is the one that it was opened with. */
const opened = new URL(performance.getEntriesByType("navigation")[0]?.name ?? location.href).searchParams;

let inSight = false;
let mode = "doors";
/** The level and the picture that the mode was chosen for. */
let showing = "";
/** Whether the referee has picked the level, which a room with no place is then put on. */
let levelPicked = false;

/** @param {string} name */
function setMode(name) {
  MODES[mode].leave();
  mode = name;
  view.tool = MODES[mode];
  MODES[mode].enter?.();
}

/** A picture that nothing has been done with is first made ready, unless the referee has come to place a room. */
function firstMode() {
  const now = picture();
  if (!now) return "doors";
  const asked = !showing && opened.has("room") && opened.get("pane") === "map";
  return asked || now.feet || sheet.rooms.some((room) => room.level === sheet.level && isPlaced(room)) ? "rooms" : "picture";
}

function show() {
  const now = picture();
  if (showing !== `${sheet.level} ${now?.file}`) {
    const first = firstMode();
    showing = `${sheet.level} ${now?.file}`;
    setMode(first);
  }
  draw({ uncropped: MODES[mode].uncropped?.() ?? false });
  const { bar, say, title = "" } = MODES[mode].show();
  pane.dataset.mode = mode;
  one("[data-prompt] b", pane).textContent = title;
  one("[data-prompt] span", pane).textContent = say;
  one("[data-skip]", pane).hidden = !(mode === "rooms" && title);
  for (const row of all("[data-bar]", pane)) row.hidden = row.dataset.bar !== (bar || (now ? "" : "no-picture"));
  for (const button of all("button[data-mode]", pane)) {
    button.setAttribute("aria-pressed", String(button.dataset.mode === mode));
    button.toggleAttribute("disabled", !now && "onPicture" in button.dataset);
  }
  showLevels();
}

function showLevels() {
  const options = sheet.levels.map(({ number, name }) => new Option(`Level ${number}${name && `: ${name}`}`, String(number)));
  options.push(new Option("Add a level", NEW_LEVEL));
  // A list that is replaced while it is open would shut.
  if (options.map(({ text }) => text).join("") !== levels.textContent) levels.replaceChildren(...options);
  levels.value = String(sheet.level);
}

/** @param {string} id A room that has been chosen outside the pane, and is to be shown. */
async function follow(id) {
  chosen.room = id;
  const room = roomNamed(id);
  if (room && room.level !== sheet.level && (isPlaced(room) || !levelPicked)) await load(room.level);
  bringIntoView(id);
}

/** @param {string} id Choosing one that has no place is asking to place it. */
async function chooseFromList(id) {
  await follow(id);
  if (id && picture() && !isPlaced(roomNamed(id)) && mode !== "rooms") setMode("rooms");
  redraw();
}

/** @param {File} [file] */
async function pickPicture(file) {
  const next = await choosePicture(`A picture for level ${sheet.level}`, { file, removable: Boolean(picture()) });
  if (next) useAsPicture(next);
}

on("click", "button[data-mode]", (button) => {
  setMode(button.dataset.mode ?? "");
  redraw();
});
on("click", "[data-choose-picture]", () => pickPicture());

levels.addEventListener("change", async () => {
  const isNew = levels.value === NEW_LEVEL;
  const number = isNew ? Math.max(...sheet.levels.map((level) => level.number)) + 1 : Number(levels.value);
  levelPicked = true;
  if (isNew) await change({ edit: "add", at: ["level"], keys: { number } });
  await load(number);
  const waiting = nextUnplaced();
  if (waiting && roomNamed(chosen.room)?.level !== number) choose(waiting.id);
});

pane.addEventListener("dragover", (event) => event.preventDefault());
pane.addEventListener("drop", (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer?.files ?? [];
  if (file && pane.querySelector("#choose-picture[open]")) sendFile(file);
  else if (file) pickPicture(file);
});

news.addEventListener("changed", show);
news.addEventListener("chosen", () => chooseRoom(chosen.room));
onChoice((room) => inSight && room !== chosen.room && chooseFromList(room));
onChange(() => inSight && load());

// Out of sight, the pane asks the server for nothing and chooses no room.
new ResizeObserver(async () => {
  if (inSight === pane.offsetWidth > 0) return;
  inSight = !inSight;
  if (!inSight) return;
  chosen.room = chosenRoom();
  await load();
  await follow(chosen.room);
  setMode(mode);
  redraw();
}).observe(pane);
