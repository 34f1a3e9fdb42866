// Makes a way by a drag from room to room, and says what kind it is.

import { all, on, one } from "../../page.js";
import { line, polygon, shapeAt, shapeOf, sketch, wayAt } from "./canvas.js";
import { middleOf } from "./geometry.js";
import { change, choose, chooseWay, chosen, picture, redraw, roomNamed, sheet } from "./sheet.js";

/**
 * @typedef {import("../../viewport.js").Point} Point
 * @typedef {import("./canvas.js").Shape} Shape
 */

const SIDES = ["north", "east", "south", "west"];

/** @type {Record<string, (way: import("./sheet.js").Way) => object>} What each button writes. */
const KINDS = {
  door: () => ({ kind: "door", secret: null, locked: null }),
  opening: () => ({ kind: "opening", secret: null, locked: null, stuck: null }),
  stairs: () => ({ kind: "stairs", locked: null, stuck: null }),
  secret: ({ secret, kind }) => ({ secret: !secret || null, kind: kind === "opening" ? "door" : kind }),
  locked: ({ locked, kind }) => ({ locked: !locked || null, open: null, kind: kind === "portcullis" ? kind : "door" }),
};

/** @type {{ room: string, side: string, line: Point[] } | undefined} A drag that ended on no room. */
let unfinished;

const chosenWay = () => sheet.ways.find(({ id }) => id === chosen.way);
const elsewhere = /** @type {HTMLSelectElement} */ (one("[data-way-to-room]"));

/** @type {(start: Shape, from: Point, to: Point) => void} */
export function sketchWay(start, from, to) {
  const ends = [start, shapeAt(to)].flatMap((shape) => (shape ? [polygon("w-draft", shape.corners)] : []));
  sketch(...ends, line("w-draft", [from, to]));
}

/**
 * Join two rooms. Where they are joined already, that way is chosen instead.
 * @param {string} from
 * @param {string} to
 * @param {object} keys
 */
export function join(from, to, keys = {}) {
  const there = sheet.ways.find(({ start, end }) => (start === from && end === to) || (start === to && end === from));
  if (there && to !== "outside") return chooseWay(there.id);
  let id = `${from}:${to}`;
  for (let nth = 2; sheet.ways.some((way) => way.id === id); nth++) id = `${from}:${to}#${nth}`;
  chosen.way = id;
  change({ edit: "add", at: ["passage"], keys: { id, from, to, ...keys } });
}

/** @type {(from: Point, to: Point) => string} */
const sideTowards = (from, to) => SIDES.at(Math.round(Math.atan2(to.x - from.x, from.y - to.y) / (Math.PI / 2))) ?? "";

/** @type {import("./pane.js").Mode} */
export const doors = {
  drag(from) {
    const start = shapeAt(from);
    if (!start) return;
    return {
      move: (to) => sketchWay(start, from, to),
      cancel: () => sketch(),
      end(at) {
        const [room, end] = [start.room.id, shapeAt(at)];
        doors.leave();
        if (end === start) return redraw();
        if (end) return join(room, end.room.id);
        unfinished = { room, side: sideTowards(middleOf(start.corners), at), line: [from, at] };
        const others = sheet.rooms.filter(({ id }) => id !== room).map(({ id, heading }) => new Option(`${id} ${heading}`, id));
        elsewhere.replaceChildren(new Option("Another room…", ""), ...others);
        redraw();
      },
    };
  },

  tap(at) {
    const [way, shape] = [wayAt(at), shapeAt(at)];
    doors.leave();
    if (!way && shape) choose(shape.room.id);
    chooseWay(way?.id ?? "");
  },

  show() {
    const say = "Drag from one room to another to make a door, or out to nowhere for a way outside.";
    if (!unfinished) return showWay() ?? { bar: "", say: picture() ? say : `This level has no picture. ${say}` };
    sketch(line("w-draft", unfinished.line));
    return { bar: "way-to", say: `Where does this way from room ${unfinished.room} lead?` };
  },

  leave() {
    unfinished = undefined;
    chosen.way = "";
    sketch();
  },
};

/** What the bar shows for the chosen way, if there is one. */
export function showWay() {
  const way = chosenWay();
  if (!way) return;
  /** @type {Record<string, boolean>} */
  const pressed = { [way.kind]: true, secret: way.secret, locked: way.locked };
  for (const button of all("[data-way]")) button.setAttribute("aria-pressed", String(pressed[button.dataset.way ?? ""] ?? false));
  return { bar: "way", say: `The way from ${way.start} to ${way.end}. Say what it is, or drag the next.` };
}

/** @param {string} to */
function finish(to) {
  if (!unfinished) return;
  const { room, side } = unfinished;
  const depth = (roomNamed(to)?.level ?? sheet.level) - sheet.level;
  doors.leave();
  if (depth) join(room, to, { kind: "stairs", side: depth > 0 ? "down" : "up" });
  else if (to === "outside") join(room, to, { kind: "opening", side });
  else join(room, to, shapeOf(to) ? {} : { side });
}

on("click", "[data-way-outside]", () => finish("outside"));
on("change", "[data-way-to-room]", () => finish(elsewhere.value));
on("click", "[data-way-cancel]", () => {
  doors.leave();
  redraw();
});
on("click", "[data-way]", (button) => {
  const way = chosenWay();
  if (way) change({ edit: "revise", at: ["passage", way.id], keys: KINDS[button.dataset.way ?? ""](way) });
});
on("click", "[data-way-remove]", () => change({ edit: "remove", at: ["passage", chosen.way] }));
