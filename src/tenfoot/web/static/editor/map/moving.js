// Moves a room or one of its corners, and takes a room off the picture. Any other drag moves the map.

import { on } from "../../page.js";
import { apart } from "../../viewport.js";
import { disc, onScreen, polygon, REACH, shapeAt, shapeOf, sketch } from "./canvas.js";
import { least, middleOf, rectangle } from "./geometry.js";
import { place } from "./placing.js";
import { change, choose, chosen, sheet, titleOf } from "./sheet.js";

/** @typedef {import("../../viewport.js").Point} Point */

/** @type {(corners: Point[]) => boolean} Rounding to the picture's pixels leaves a turned one a little askew. */
const isRectangle = (corners) =>
  corners.length === 4 &&
  corners.every(({ x, y }, at) => Math.min(Math.abs(x - corners[(at + 1) % 4].x), Math.abs(y - corners[(at + 1) % 4].y)) < 1.5);

/**
 * @param {Point[]} corners
 * @param {Point | undefined} held With none, the whole room moves.
 * @param {Point} by
 */
function moved(corners, held, by) {
  /** @type {(at: Point) => Point} */
  const shifted = ({ x, y }) => ({ x: x + by.x, y: y + by.y });
  if (held && isRectangle(corners)) return rectangle(shifted(held), corners[(corners.indexOf(held) + 2) % 4]);
  return corners.map((corner) => (!held || corner === held ? shifted(corner) : corner));
}

/** @type {import("./pane.js").Mode} */
export const moving = {
  drag(from) {
    const own = shapeOf(chosen.room);
    // In a small room, a drag from nearer its middle than any corner moves all of it.
    const held = own && least(own.corners, (corner) => apart(corner, from), Math.min(onScreen(REACH), apart(middleOf(own.corners), from)));
    const shape = held ? own : shapeAt(from);
    if (!shape || shape !== own) return;
    /** @type {(to: Point) => Point[]} */
    const cornersAt = (to) => moved(shape.corners, held, { x: to.x - from.x, y: to.y - from.y });
    return {
      move: (to) => sketch(shape.corners.length > 1 ? polygon("w-draft", cornersAt(to)) : disc("w-corner", cornersAt(to)[0], 8)),
      cancel: () => sketch(),
      end(at) {
        sketch();
        place(shape.room, cornersAt(at));
      },
    };
  },

  tap(at) {
    const shape = shapeAt(at);
    if (shape) choose(shape.room.id);
  },

  show() {
    const room = shapeOf(chosen.room)?.room;
    if (!room) return { bar: "", say: "Drag to move the map. Tap a room to move it or its corners." };
    return { bar: "move", title: titleOf(room), say: "drag it, or one of its corners. Any other drag moves the map." };
  },

  leave: () => sketch(),
};

on("click", "[data-take-off]", () => change({ edit: "place", room: chosen.room, level: sheet.level }));
