// Draws the level, and says what is under a finger. Marks keep their size on the screen, however far it is zoomed.

import { on, one } from "../../page.js";
import { apart, Viewport } from "../../viewport.js";
import { boxAround, cornersOfBox, fromWalls, isInside, least, middleOf, pointOf, turned } from "./geometry.js";
import { chosen, picture, sheet } from "./sheet.js";

/**
 * @typedef {import("../../viewport.js").Point} Point
 * @typedef {import("./sheet.js").Box} Box
 * @typedef {import("./sheet.js").Room} Room
 * @typedef {{ room: Room, corners: Point[] }} Shape A pin has one corner.
 */

/** In pixels of the screen. */
export const REACH = 22;
const [BADGE, LETTER, SYMBOL_SCALE, MARGIN] = [9, 7, 3, 24];

const map = one(".worksheet");
const [ground, marks, draft] = [...map.children];

export const view = new Viewport(map, {
  furthest: 0.03,
  nearest: 16,
  resized: () => (view.steered ? view.look() : showWhole()),
  looked: drawMarks,
});

/** @type {Shape[]} The rooms that are shown. */
let shapes = [];
/** @type {Box} */
let shown = [0, 0, 1, 1];
let drawn = { ground: "", frame: "" };

/** @type {(pixels: number) => number} So many pixels of the screen, in the pane's units. */
export const onScreen = (pixels) => pixels / view.eye.scale;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function element(name, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.append(...children);
  return made;
}

/** @type {(points: Point[]) => string} */
export const through = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
/** @type {(kind: string, points: Point[]) => SVGElement} */
export const line = (kind, points) => element("path", { class: kind, d: through(points) });
/** @type {(kind: string, corners: Point[]) => SVGElement} */
export const polygon = (kind, corners) => element("path", { class: kind, d: `${through(corners)}z` });
/** @type {(kind: string, at: Point, radius: number) => SVGElement} */
export const disc = (kind, { x, y }, radius) => element("circle", { class: kind, cx: x, cy: y, r: onScreen(radius) });

/** @type {(...parts: Element[]) => void} Show what a gesture is making. With nothing, clear it. */
export const sketch = (...parts) => draft.replaceChildren(...parts);

/** @param {{ uncropped: boolean }} options */
export function draw({ uncropped }) {
  const now = picture();
  const frame = now && turned(now);
  shown = frame ? (!uncropped && now.crop) || frame.whole : sheet.box;
  /** @type {(room: Room) => Point[]} */
  const cornersOf = ({ pin, outline, drawn }) =>
    frame ? (outline.length ? outline : pin ? [pin] : []).map((pixel) => frame.matrix.transformPoint(pointOf(pixel))) : drawn.map(pointOf);
  const here = sheet.rooms.filter((room) => room.level === sheet.level);
  shapes = here.map((room) => ({ room, corners: cornersOf(room) })).filter(({ corners }) => corners.length);

  const before = drawn;
  drawn = { ground: frame ? `${now.file} ${frame.matrix} ${shown}` : sheet.drawing, frame: `${sheet.level} ${now?.file} ${frame && shown}` };
  if (drawn.ground !== before.ground) drawGround();
  if (drawn.frame === before.frame) drawMarks();
  else showWhole();
}

function drawGround() {
  const now = picture();
  if (!now) {
    ground.innerHTML = sheet.drawing;
    return;
  }
  const [x, y, width, height] = shown;
  const href = `pictures/${encodeURIComponent(now.file)}`;
  const transform = String(turned(now).matrix);
  const image = element("image", { class: "m-picture", href, transform, width: now.width, height: now.height, preserveAspectRatio: "none" });
  ground.replaceChildren(element("svg", { x, y, width, height, viewBox: shown.join(" ") }, image));
}

const drawnWays = () => sheet.ways.filter((way) => way.line.length);

function drawMarks() {
  const ways = drawnWays();
  const way = ways.find(({ id }) => id === chosen.way);
  const own = shapeOf(chosen.room);
  const ring = way ? [disc("w-chosen", pointOf(way.at), 17)] : [];
  const floors = picture() ? shapes : own ? [own] : [];
  const outlines = floors.filter(({ corners }) => corners.length > 1).map((one) => polygon(one === own ? "w-room w-chosen" : "w-room", one.corners));
  if (!picture()) return marks.replaceChildren(element("g", { class: "m-over" }, ...outlines, ...ring));
  const lines = ways.map((one) => line(one.secret ? "w-way w-secret" : "w-way", one.line.map(pointOf)));
  const symbols = ways.map((one) => {
    const symbol = sized(pointOf(one.at), SYMBOL_SCALE);
    symbol.innerHTML = one.symbol;
    return symbol;
  });
  const handles = own && own.corners.length > 1 ? own.corners.map((corner) => disc("w-handle", corner, 7)) : [];
  marks.replaceChildren(element("g", { class: "m-over" }, ...outlines, ...lines, ...ring, ...symbols, ...shapes.map(badge), ...handles));
}

/** @type {(at: Point, scale: number, ...children: Element[]) => SVGElement} */
const sized = ({ x, y }, scale, ...children) => element("g", { transform: `translate(${x} ${y}) scale(${onScreen(scale)})` }, ...children);

/** @type {(shape: Shape) => Point} */
const badgeAt = ({ corners }) => least(corners, ({ x, y }) => x + y) ?? corners[0];

/** @param {Shape} shape */
function badge(shape) {
  const { id } = shape.room;
  const half = Math.max(BADGE, (id.length * LETTER) / 2 + 3);
  const plate = element("rect", { x: -half, y: -BADGE, width: 2 * half, height: 2 * BADGE, rx: BADGE });
  const mark = sized(badgeAt(shape), 1, plate, element("text", { y: 4 }, id));
  mark.setAttribute("class", id === chosen.room ? "w-badge w-chosen" : "w-badge");
  return mark;
}

/** @type {(room: string) => Shape | undefined} */
export const shapeOf = (room) => shapes.find((shape) => shape.room.id === room);

/**
 * The room that a finger means: a pin that it is on, or the smallest room that it is in, or else the nearest in reach.
 * @param {Point} at
 */
export function shapeAt(at) {
  /** @type {(shape: Shape) => number} */
  const distance = ({ corners }) => fromWalls(at, corners);
  const pins = shapes.filter(({ corners }) => corners.length === 1);
  const around = shapes.filter(({ corners }) => isInside(at, corners));
  const smallest = least(around, ({ corners }) => boxAround(corners)[2] * boxAround(corners)[3]);
  return least(pins, distance, onScreen(BADGE)) ?? smallest ?? least(shapes, distance, onScreen(REACH));
}

/** @type {(at: Point) => import("./sheet.js").Way | undefined} */
export const wayAt = (at) => least(drawnWays(), (way) => apart(at, pointOf(way.at)), onScreen(REACH));

/** @type {(at: Point) => boolean} */
export const isShown = (at) => isInside(at, cornersOfBox(shown));

function showWhole() {
  const { width, height } = view.size;
  if (!width) return;
  const scale = Math.min((width - MARGIN) / shown[2], (height - MARGIN) / shown[3], 4);
  view.eye = { ...middleOf(cornersOfBox(shown)), scale };
  view.steered = false;
  view.look();
}

/** @param {string} room */
export function bringIntoView(room) {
  const shape = shapeOf(room);
  if (!shape) return;
  const [{ x, y }, { eye, size }] = [middleOf(shape.corners), view];
  if (Math.abs(x - eye.x) < onScreen(size.width / 2) && Math.abs(y - eye.y) < onScreen(size.height / 2)) return;
  view.eye = { ...eye, x, y };
  view.look();
}

/** @type {Record<string, () => void>} */
const ZOOMS = { in: view.zoomIn, out: view.zoomOut, whole: showWhole };
on("click", "[data-zoom]", (button) => ZOOMS[button.dataset.zoom ?? ""]());
// The right button moves the map, whatever the left is drawing.
map.addEventListener("contextmenu", (event) => event.preventDefault());
