// The map at the table, which follows the party.

import { ask, asked } from "./live.js";
import { on, one } from "./page.js";
import { Viewport } from "./viewport.js";

const map = one(".map");
// Scales are in pixels to a unit of the map, of which a 10-foot square has ten.
const [NEAREST, FURTHEST, READABLE, COMFORTABLE] = [10, 0.1, 2.2, 3.8];
const HALF_A_ROOM = 25;

export const view = new Viewport(map, { nearest: NEAREST, furthest: FURTHEST, resized: () => (view.steered ? view.look() : frame()) });

/** @type {DOMStringMap} */
let followed = {};

const facts = () => one("[data-box]").dataset;
const numbers = (text = "") => text.split(" ").filter(Boolean).map(Number);

/** Show the whole map if it can be read at that size, or else as much as can be round the party. */
function frame(least = facts().focus ? READABLE : FURTHEST) {
  const [left, top, width, height] = numbers(facts().box);
  const [x = left, y = top] = numbers(facts().focus);
  const { size } = view;
  if (!size.width) return;
  const closest = Math.max(COMFORTABLE, Math.min(size.width, size.height) / 130);
  const scale = Math.min(Math.max(Math.min(size.width / width, size.height / height), least), closest);
  /** @type {(at: number, start: number, length: number, seen: number) => number} */
  const within = (at, start, length, seen) =>
    seen >= length ? start + length / 2 : Math.min(Math.max(at, start + seen / 2), start + length - seen / 2);
  view.eye = { x: within(x, left, width, size.width / scale), y: within(y, top, height, size.height / scale), scale };
  if (facts().focus) view.eye.x -= coveredBy(x, y) / scale;
  view.look();
}

/**
 * The pixels that the map must move to the right, for the room round this point to be clear of the levels' buttons.
 * @type {(x: number, y: number) => number}
 */
function coveredBy(x, y) {
  const { eye, size } = view;
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = one(".levels");
  const [across, down] = [(x - eye.x) * eye.scale + size.width / 2, (y - eye.y) * eye.scale + size.height / 2];
  const reach = HALF_A_ROOM * eye.scale;
  if (!offsetWidth || down - reach > offsetTop + offsetHeight) return 0;
  return Math.max(0, Math.min(offsetLeft + offsetWidth + reach, size.width / 2) - across);
}

/** The map moves only when it must, since drawing it afresh is the slowest part of a tap. */
function follow() {
  const { box, focus, level, partyIn, site } = facts();
  if (site !== followed.site) view.steered = false;
  if (partyIn !== followed.partyIn || site !== followed.site) setLevel();
  const { eye, size, steered } = view;
  const [x = eye.x, y = eye.y] = numbers(focus);
  const wellInView = Math.abs(x - eye.x) * eye.scale < size.width / 3 && Math.abs(y - eye.y) * eye.scale < size.height / 3;
  const moved = focus !== followed.focus || level !== followed.level;
  if (!steered && (box !== followed.box || level !== followed.level || (moved && (!wellInView || coveredBy(x, y))))) frame();
  else if (steered && moved && !wellInView) {
    [eye.x, eye.y] = [x, y];
    view.look();
  }
  followed = { box, focus, level, partyIn, site };
}

/** @type {Record<string, () => void>} */
const ZOOMS = {
  in: view.zoomIn,
  out: view.zoomOut,
  party() {
    view.steered = false;
    setLevel();
    frame();
  },
  whole() {
    view.steered = true;
    frame(FURTHEST);
  },
};
on("click", "[data-zoom]", (button) => ZOOMS[button.dataset.zoom ?? ""]());

/**
 * Show a level until the party next moves. With no number, show the party's.
 * @param {string | null} number
 */
function setLevel(number = null) {
  if (number !== asked.get("level")) view.steered = false;
  ask("level", number ?? "");
}

on("click", "[data-go-level]", (button) => setLevel(button.dataset.goLevel));

document.addEventListener("drawn", (event) => "levels" in /** @type {CustomEvent} */ (event).detail && follow());
follow();
