// Turns a level's picture, crops it, gives it a scale, and says what players get of it.

import { on, one, tell } from "../../page.js";
import { apart } from "../../viewport.js";
import { element, line, polygon, sketch, through } from "./canvas.js";
import { choosePicture } from "./chooser.js";
import { boxAround, clamped, cornersOfBox, middleOf, rectangle, turned } from "./geometry.js";
import { change, picture, preview, redraw, sheet } from "./sheet.js";

/**
 * @typedef {import("../../viewport.js").Point} Point
 * @typedef {import("./sheet.js").Picture} Picture
 */

const [SQUARE_FEET, MOST_GRID_LINES, SMALLEST_CROP] = [10, 600, 20];

const fine = /** @type {HTMLInputElement} */ (one("[data-fine-turn]"));
const feet = /** @type {HTMLInputElement} */ (one("[data-feet] input"));
const players = /** @type {HTMLDialogElement} */ (one("#for-players"));

/** @type {"" | "crop" | "scale" | "straighten"} */
let task = "";
/** @type {Point[]} The ends of the last length that was dragged. */
let length = [];
let grid = false;
/** @type {Picture | undefined} The picture as it was before the slider was taken hold of. */
let unturned;

/** @param {Partial<Picture>} keys */
function revise(keys) {
  const now = picture();
  if (now) change({ edit: "picture", level: sheet.level, picture: { ...now, ...keys } });
}

/** @param {typeof task} next */
function begin(next) {
  task = next;
  redraw();
}

/** @type {(points: Point[], on: Picture) => import("./sheet.js").Box} The part of their box that is on the picture. */
function cropTo(points, on) {
  const [, , width, height] = turned(on).whole;
  return boxAround(points.map(({ x, y }) => ({ x: Math.round(clamped(x, 0, width)), y: Math.round(clamped(y, 0, height)) })));
}

/** @type {(old: Picture, by: number) => Picture} Its crop stays on the same part of the map. */
function turnedBy(old, by) {
  const next = { ...old, turn: ((old.turn ?? 0) + by + 360) % 360 };
  if (!old.crop) return next;
  const { x, y } = turned(next).matrix.multiply(turned(old).matrix.inverse()).transformPoint(middleOf(cornersOfBox(old.crop)));
  const [width, height] = by % 180 === 90 ? [old.crop[3], old.crop[2]] : old.crop.slice(2);
  return { ...next, crop: cropTo(cornersOfBox([x - width / 2, y - height / 2, width, height]), next) };
}

/** @type {(on: Picture) => number} The degrees from the nearest quarter. */
const askew = ({ turn = 0 }) => ((turn + 45) % 90) - 45;

/** @param {Picture} on Its lines start from the length that was dragged, so they should lie on the book's own. */
function gridOver(on) {
  const [left, top, width, height] = on.crop ?? turned(on).whole;
  const side = task === "straighten" || !on.feet ? Math.max(width, height) / 12 : (on.width * SQUARE_FEET) / on.feet;
  if ((width + height) / side > MOST_GRID_LINES) return [];
  const { x, y } = length[0] ?? { x: 0, y: 0 };
  /** @type {(through: number, from: number, extent: number) => number[]} */
  const steps = (through, from, extent) =>
    Array.from({ length: extent / side }, (_, nth) => through + (Math.ceil((from - through) / side) + nth) * side);
  const upright = steps(x, left, width).map((at) => `M${at} ${top}v${height}`);
  const level = steps(y, top, height).map((at) => `M${left} ${at}h${width}`);
  return [element("path", { class: "w-grid", d: [...upright, ...level].join("") })];
}

/** @type {(on: Picture, kept: Point[]) => Element[]} */
const shaded = (on, kept) => [element("path", { class: "w-shade", d: `${through(cornersOfBox(turned(on).whole))}z${through(kept)}z` }), polygon("w-edge", kept)];

/** @type {import("./pane.js").Mode} */
export const framing = {
  uncropped: () => task === "crop",

  drag(from) {
    const now = picture();
    if (!now) return;
    if (task === "crop") {
      return {
        move: (to) => sketch(...shaded(now, rectangle(from, to))),
        cancel: redraw,
        end(at) {
          const crop = cropTo([from, at], now);
          if (Math.min(crop[2], crop[3]) < SMALLEST_CROP) return redraw();
          task = "";
          revise({ crop });
        },
      };
    }
    if (task !== "scale") return;
    return {
      move: (to) => sketch(line("w-draft", [from, to])),
      cancel: redraw,
      end(at) {
        length = [from, at];
        redraw();
        feet.focus();
        feet.select();
      },
    };
  },

  show() {
    const now = picture();
    if (!now) return { bar: "no-picture", say: "This level has no picture." };
    const measured = task === "scale" && length.length ? [line("w-draft", length)] : [];
    const crop = task === "crop" && now.crop ? shaded(now, cornersOfBox(now.crop)) : [];
    sketch(...((grid && now.feet) || task === "straighten" ? gridOver(now) : []), ...measured, ...crop);
    one("[data-grid]").hidden = !now.feet;
    one("[data-grid]").setAttribute("aria-pressed", String(grid));
    if (!unturned) fine.value = String(askew(now));
    if (task === "crop") return { bar: "crop", say: "Drag a rectangle round the part to keep." };
    if (task === "straighten") return { bar: "straighten", say: `Slide until the walls lie along the lines: ${askew(now)}°.` };
    if (task === "scale" && length.length) return { bar: "feet", say: "How long is that? Drag again if it is not quite right." };
    if (task === "scale") return { bar: "scale", say: "Drag along a length that you know, such as ten squares." };
    const across = now.feet && Math.round(((now.crop ?? turned(now).whole)[2] * now.feet) / now.width);
    return { bar: "picture", say: across ? `It is ${across} feet across. Go on to Rooms.` : "Turn it so that north is up, and give it a scale. Then go on to Rooms." };
  },

  leave() {
    [task, length, grid] = ["", [], false];
    sketch();
  },
};

on("click", "[data-task]", ({ dataset }) => {
  length = dataset.task === "scale" ? [] : length;
  begin(/** @type {typeof task} */ (dataset.task));
});
on("click", "[data-turn]", () => {
  const now = picture();
  length = [];
  if (now) revise(turnedBy(now, 90));
});
fine.addEventListener("input", () => {
  unturned ??= picture();
  if (unturned) preview(turnedBy(unturned, fine.valueAsNumber - askew(unturned)));
});
fine.addEventListener("change", () => {
  const shown = picture();
  unturned = undefined;
  preview(undefined);
  if (shown) revise(shown);
});
on("click", "[data-uncrop]", () => {
  task = "";
  revise({ crop: null });
});
on("click", "[data-grid]", () => {
  grid = !grid;
  redraw();
});
on("submit", "[data-feet]", (_, event) => {
  event.preventDefault();
  const whole = Math.round(((picture()?.width ?? 0) * feet.valueAsNumber) / apart(length[0], length[1]));
  if (!whole) return tell("That makes the whole picture less than a foot across. Check the length.", { trouble: true });
  [task, grid] = ["", true];
  feet.blur();
  revise({ feet: whole });
});

/** @type {(a: Picture, b: Picture) => boolean} */
const sameShape = (a, b) => Math.abs((a.width * b.height) / (a.height * b.width) - 1) < 0.02;

/** @param {Picture} next One of the same shape is taken for another copy of the map, and lies as the last did. */
export function useAsPicture(next) {
  const old = picture();
  const by = old ? next.width / old.width : 1;
  const crop = old?.crop && cropTo(cornersOfBox(old.crop).map(({ x, y }) => ({ x: x * by, y: y * by })), { ...next, turn: old.turn });
  const kept = old && sameShape(old, next) ? { turn: old.turn, feet: old.feet, crop } : {};
  if (old?.for_players) tell("Players now get Tenfoot's drawing. Choose again if they should have pieces of this picture.");
  change({ edit: "picture", level: sheet.level, picture: { ...kept, ...next } });
}

on("click", "[data-remove-picture]", (button) => {
  button.closest("dialog")?.close();
  change({ edit: "picture", level: sheet.level, picture: null });
});

on("click", "[data-for-players]", () => {
  const { file, for_players: theirs } = picture() ?? {};
  const given = !theirs ? "drawing" : theirs === file ? "same" : "copy";
  for (const button of players.querySelectorAll("[data-give]")) button.setAttribute("aria-pressed", String(button.getAttribute("data-give") === given));
  players.showModal();
});
on("click", "[data-give]", async ({ dataset: { give } }) => {
  players.close();
  const [now, copy] = [picture(), give === "copy" ? await choosePicture("The players’ copy") : undefined];
  if (!now || (give === "copy" && !copy)) return;
  if (copy && !sameShape(now, copy)) tell("That copy is not the same shape as your picture, so its pieces may show the wrong parts.", { trouble: true });
  revise({ for_players: copy?.file ?? (give === "same" ? now.file : "") });
});
