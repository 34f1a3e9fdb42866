// Goes down the key, and puts each room on the picture: by a pin, a rectangle, or its corners.

import { all, on, one, tell } from "../../page.js";
import { apart } from "../../viewport.js";
import { disc, isShown, line, onScreen, polygon, shapeAt, sketch } from "./canvas.js";
import { join, showWay, sketchWay } from "./doors.js";
import { boxAround, fromWalls, isInside, pixelOf, rectangle } from "./geometry.js";
import { change, choose, chosen, isPlaced, picture, redraw, roomNamed, sheet, titleOf } from "./sheet.js";

/**
 * @typedef {import("../../viewport.js").Point} Point
 * @typedef {import("./sheet.js").Room} Room
 */

/** In pixels of the screen. */
const [CLOSING, THINNEST, WELL_IN] = [12, 3, 8];

const PANNING = matchMedia("(pointer: coarse)").matches ? "Two fingers move the map." : "The right button moves the map.";

let byCorners = false;
/** @type {Point[]} */
let corners = [];
/** The room that the corners are for. */
let outlining = "";
/** The last room of the key stays chosen once it is placed, and the next tap must not place it again. */
let finishedWith = "";
/** @type {string[]} Those that have just been placed. If an undo takes the last one off, it is next again. */
let placedInTurn = [];

const toPlace = () => (chosen.room === finishedWith ? undefined : roomNamed(chosen.room));

/**
 * Put a room on the picture. One corner is a pin.
 * @param {Room} room
 * @param {Point[]} points
 */
export function place(room, points) {
  const now = picture();
  if (!now) return;
  const pixels = points.map((point) => pixelOf(point, now));
  change({ edit: "place", room: room.id, level: sheet.level, ...(pixels.length === 1 ? { pin: pixels[0] } : { outline: pixels }) });
}

/** @type {(after?: Room) => Room | undefined} The next with no place, of this level or of the one that it was written under. */
export function nextUnplaced(after) {
  const at = sheet.rooms.findIndex(({ id }) => id === after?.id);
  const onward = [...sheet.rooms.slice(at + 1), ...sheet.rooms.slice(0, Math.max(at, 0))];
  return onward.find((room) => !isPlaced(room) && [sheet.level, after?.level].includes(room.level));
}

/** @param {Room} room */
function moveOn(room) {
  const next = nextUnplaced(room);
  finishedWith = next ? "" : room.id;
  placing.leave();
  choose((next ?? room).id);
}

/** @param {Point[]} points */
function placeChosen(points) {
  const room = toPlace();
  if (!room) return;
  place(room, points);
  placedInTurn.push(room.id);
  moveOn(room);
}

/** @param {Point} at The room that a point is well inside. A rectangle's corners are on walls, so they are in none. */
function roomAround(at) {
  const shape = shapeAt(at);
  if (!shape) return;
  const clear = fromWalls(at, shape.corners) > onScreen(WELL_IN);
  return (shape.corners.length === 1 ? !clear : clear && isInside(at, shape.corners)) ? shape : undefined;
}

/** @param {Point} at */
function addCorner(at) {
  const closes = [corners[0], corners.at(-1)].some((corner) => corner && apart(corner, at) < onScreen(CLOSING));
  if (closes && corners.length > 2) return placeChosen(corners);
  if (!closes) corners.push(at);
  outlining = chosen.room;
  redraw();
}

/** @type {import("./pane.js").Mode} */
export const placing = {
  drag(from) {
    const start = roomAround(from);
    if (corners.length || !(start || (toPlace() && isShown(from)))) return;
    /** @type {(at: Point) => import("./canvas.js").Shape | undefined} */
    const otherRoom = (at) => (roomAround(at) === start ? undefined : roomAround(at));
    return {
      move: (to) => (start && (otherRoom(to) || !toPlace()) ? sketchWay(start, from, to) : sketch(polygon("w-draft", rectangle(from, to)))),
      cancel: () => sketch(),
      end(at) {
        const [end, [, , width, height]] = [otherRoom(at), boxAround([from, at])];
        sketch();
        if (start && end) join(start.room.id, end.room.id);
        else if (Math.min(width, height) >= onScreen(THINNEST)) placeChosen(rectangle(from, at));
      },
    };
  },

  tap(at) {
    chosen.way = "";
    if (!toPlace()) {
      const shape = shapeAt(at);
      finishedWith = shape?.room.id ?? finishedWith;
      choose(finishedWith);
    } else if (!isShown(at)) tell("That is off the picture.");
    else if (byCorners) addCorner(at);
    else placeChosen([at]);
  },

  show() {
    const last = placedInTurn.at(-1);
    if (last && !isPlaced(roomNamed(last))) {
      placedInTurn.pop();
      queueMicrotask(() => choose(last));
    }
    if (outlining !== chosen.room) corners = [];
    if (finishedWith !== chosen.room || !isPlaced(roomNamed(finishedWith))) finishedWith = "";
    sketch(...(corners.length ? [line("w-draft", corners), ...corners.map((corner, nth) => disc("w-corner", corner, nth ? 4 : 8))] : []));
    for (const button of all("[data-tap]")) button.setAttribute("aria-pressed", String((button.dataset.tap === "corners") === byCorners));
    one("[data-close-outline]").toggleAttribute("disabled", corners.length < 3);
    const room = toPlace();
    if (!room) return showWay() ?? { bar: "", say: "Every room of this level has its place. Choose one in the list to place it again." };
    const title = titleOf(room);
    if (corners.length) return { bar: "corners", title, say: "tap each corner, and then the first again." };
    const how = byCorners ? "tap its corners, or drag a rectangle" : "tap to pin it, or drag a rectangle round it";
    const say = `${how}${isPlaced(room) ? ", in place of what it has" : ""}. ${PANNING}`;
    return { bar: showWay()?.bar ?? "place", title, say };
  },

  leave() {
    corners = [];
    chosen.way = "";
    sketch();
  },

  enter() {
    placedInTurn = [];
    const room = roomNamed(chosen.room);
    if (room && !isPlaced(room)) return;
    const next = nextUnplaced(room);
    finishedWith = next ? "" : chosen.room;
    if (next) choose(next.id);
  },
};

on("click", "[data-tap]", (button) => {
  byCorners = button.dataset.tap === "corners";
  redraw();
});
on("click", "[data-skip]", () => {
  const next = nextUnplaced(toPlace());
  placing.leave();
  if (next) choose(next.id);
  else tell("No other room of this level is waiting for a place.");
});
on("click", "[data-close-outline]", () => placeChosen(corners));
on("click", "[data-drop-corner]", () => {
  corners.pop();
  redraw();
});
