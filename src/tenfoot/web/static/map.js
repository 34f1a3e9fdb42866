// Pans and zooms the map, follows the party, and reports what is tapped.

import { connect } from "./live.js";
import { on, one } from "./page.js";

const svg = one("svg.map");
// Scales are in pixels to a unit of the map, of which a 10-foot square has ten.
const [NEAREST, FURTHEST, READABLE, COMFORTABLE] = [10, 0.1, 2.2, 3.8];
const SLIP = 8;
const REST = 120;

const eye = { x: 0, y: 0, scale: READABLE };
const fingers = new Map();
let steered = false;
let travel = 0;
let followed = "";

const facts = () => one("[data-box]").dataset;
const numbers = (text) => text.split(" ").map(Number);

let drawnFrom = { ...eye };
let settling;

function look() {
  clearTimeout(settling);
  const [width, height] = [svg.clientWidth / eye.scale, svg.clientHeight / eye.scale];
  if (!(width && height)) return;
  svg.setAttribute("viewBox", [eye.x - width / 2, eye.y - height / 2, width, height].join(" "));
  svg.style.transform = "";
  drawnFrom = { ...eye };
}

/** A large map takes too long to draw for every frame of a drag, so its picture is slid about until the hand rests. */
function glance() {
  const [x, y] = [drawnFrom.x - eye.x, drawnFrom.y - eye.y].map((way) => way * eye.scale);
  svg.style.transform = `translate(${x}px, ${y}px) scale(${eye.scale / drawnFrom.scale})`;
  clearTimeout(settling);
  settling = setTimeout(look, REST);
}

/** Show the whole map if it can be read at that size, or else as much as can be round the party. */
function frame(least = READABLE) {
  const [left, top, width, height] = numbers(facts().box);
  const [x, y] = numbers(facts().focus);
  if (!svg.clientWidth) return;
  const closest = Math.max(COMFORTABLE, Math.min(svg.clientWidth, svg.clientHeight) / 130);
  eye.scale = Math.min(Math.max(Math.min(svg.clientWidth / width, svg.clientHeight / height), least), closest);
  const within = (at, start, length, seen) =>
    seen >= length ? start + length / 2 : Math.min(Math.max(at, start + seen / 2), start + length - seen / 2);
  eye.x = within(x, left, width, svg.clientWidth / eye.scale);
  eye.y = within(y, top, height, svg.clientHeight / eye.scale);
  look();
}

function zoom(by, at) {
  const bounds = svg.parentElement.getBoundingClientRect();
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

function follow() {
  const { focus, level } = facts();
  if (!steered) frame();
  else if (followed !== `${level} ${focus}`) {
    [eye.x, eye.y] = numbers(focus);
    look();
  }
  followed = `${level} ${focus}`;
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

let level;

function setLevel(number) {
  if (number === level) return;
  [level, steered] = [number, false];
  connect(number ? `?level=${number}` : "");
}

on("click", "[data-go-level]", (button) => setLevel(button.dataset.goLevel));
document.addEventListener("said", () => setLevel());

svg.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
}, { passive: false });

svg.addEventListener("pointerdown", (event) => {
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
svg.addEventListener("click", (event) => travel > SLIP && event.stopPropagation(), { capture: true });

svg.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
  const change = step ? () => pan(...step) : { "+": ZOOMS.in, "=": ZOOMS.in, "-": ZOOMS.out }[event.key];
  if (!change || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  change();
});

new ResizeObserver(() => (steered ? look() : frame())).observe(svg.parentElement);
document.addEventListener("drawn", ({ detail }) => "levels" in detail && follow());
follow();
