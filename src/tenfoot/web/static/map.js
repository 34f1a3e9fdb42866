// Pans and zooms the map, follows the party, and reports what is tapped.

import { ask, asked } from "./live.js";
import { on, one } from "./page.js";

const map = one(".map");
// Scales are in pixels to a unit of the map, of which a 10-foot square has ten.
const [NEAREST, FURTHEST, READABLE, COMFORTABLE] = [10, 0.1, 2.2, 3.8];
const SLIP = 8;
const REST = 120;

const eye = { x: 0, y: 0, scale: READABLE };
const fingers = new Map();
let steered = false;
let travel = 0;
let followed = {};
let size = { width: 0, height: 0 };

const facts = () => one("[data-box]").dataset;
const numbers = (text) => text.split(" ").map(Number);

let drawnFrom = { ...eye };
let settling;

function look() {
  clearTimeout(settling);
  const [width, height] = [size.width / eye.scale, size.height / eye.scale];
  if (!(width && height)) return;
  const box = [eye.x - width / 2, eye.y - height / 2, width, height].join(" ");
  for (const layer of map.children) if (layer.getAttribute("viewBox") !== box) layer.setAttribute("viewBox", box);
  map.style.transform = "";
  drawnFrom = { ...eye };
}

/** A large map takes too long to draw for every frame of a drag, so its picture is slid about until the hand rests. */
function glance() {
  const [x, y] = [drawnFrom.x - eye.x, drawnFrom.y - eye.y].map((way) => way * eye.scale);
  map.style.transform = `translate(${x}px, ${y}px) scale(${eye.scale / drawnFrom.scale})`;
  clearTimeout(settling);
  settling = setTimeout(look, REST);
}

/** Show the whole map if it can be read at that size, or else as much as can be round the party. */
function frame(least = READABLE) {
  const [left, top, width, height] = numbers(facts().box);
  const [x, y] = numbers(facts().focus);
  if (!size.width) return;
  const closest = Math.max(COMFORTABLE, Math.min(size.width, size.height) / 130);
  eye.scale = Math.min(Math.max(Math.min(size.width / width, size.height / height), least), closest);
  const within = (at, start, length, seen) =>
    seen >= length ? start + length / 2 : Math.min(Math.max(at, start + seen / 2), start + length - seen / 2);
  eye.x = within(x, left, width, size.width / eye.scale);
  eye.y = within(y, top, height, size.height / eye.scale);
  look();
}

function zoom(by, at) {
  const bounds = map.parentElement.getBoundingClientRect();
  const scale = Math.min(Math.max(eye.scale * by, FURTHEST), NEAREST);
  const drift = 1 / eye.scale - 1 / scale;
  eye.x += at ? (at.x - bounds.x - bounds.width / 2) * drift : 0;
  eye.y += at ? (at.y - bounds.y - bounds.height / 2) * drift : 0;
  eye.scale = scale;
  pan(0, 0);
}

function pan(dx, dy) {
  eye.x -= dx / eye.scale;
  eye.y -= dy / eye.scale;
  steered = true;
  glance();
}

/** The map moves only when it must, since drawing it afresh is the slowest part of a tap. */
function follow() {
  const { box, focus, level, partyIn } = facts();
  if (partyIn !== followed.partyIn) setLevel();
  const [x, y] = numbers(focus);
  const wellInView = Math.abs(x - eye.x) * eye.scale < size.width / 3 && Math.abs(y - eye.y) * eye.scale < size.height / 3;
  const moved = focus !== followed.focus || level !== followed.level;
  if (!steered && (box !== followed.box || level !== followed.level || (moved && !wellInView))) frame();
  else if (steered && moved && !wellInView) {
    [eye.x, eye.y] = [x, y];
    look();
  }
  followed = { box, focus, level, partyIn };
}

const ZOOMS = {
  in: () => zoom(1.4),
  out: () => zoom(1 / 1.4),
  party() {
    steered = false;
    setLevel();
    frame();
  },
  whole() {
    steered = true;
    frame(FURTHEST);
  },
};
on("click", "[data-zoom]", (button) => ZOOMS[button.dataset.zoom]());

/** Show a level until the party next moves. With no number, show the party's. */
function setLevel(number = null) {
  if (number !== asked.get("level")) steered = false;
  ask("level", number ?? "");
}

on("click", "[data-go-level]", (button) => setLevel(button.dataset.goLevel));

map.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
}, { passive: false });

map.addEventListener("pointerdown", (event) => {
  if (!fingers.size) travel = 0;
  fingers.set(event.pointerId, event);
});

addEventListener("pointermove", (event) => {
  const before = fingers.get(event.pointerId);
  if (!before) return;
  fingers.set(event.pointerId, event);
  const other = [...fingers.values()].find((finger) => finger.pointerId !== event.pointerId);
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  travel += apart(before, event);
  if (other) zoom(apart(event, other) / (apart(before, other) || 1), other);
  else if (travel > SLIP) pan(event.x - before.x, event.y - before.y);
});

for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => fingers.delete(event.pointerId));

// The end of a drag is not a tap on whatever it ended over.
map.addEventListener("click", (event) => travel > SLIP && event.stopPropagation(), { capture: true });

map.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
  const change = step ? () => pan(...step) : { "+": ZOOMS.in, "=": ZOOMS.in, "-": ZOOMS.out }[event.key];
  if (!change || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  change();
});

new ResizeObserver(([{ contentRect }]) => {
  size = contentRect;
  steered ? look() : frame();
}).observe(map.parentElement);
document.addEventListener("drawn", ({ detail }) => "levels" in detail && follow());
follow();
