// Points and shapes on the map pane. On a picture its units are the picture's pixels, once it is turned.

import { apart } from "../../viewport.js";

/**
 * @typedef {import("../../viewport.js").Point} Point
 * @typedef {import("./sheet.js").Picture} Picture
 * @typedef {import("./sheet.js").Pair} Pair
 * @typedef {import("./sheet.js").Box} Box
 */

/** @type {(pair: Pair) => Point} */
export const pointOf = ([x, y]) => ({ x, y });

/** @type {(value: number, least: number, most: number) => number} */
export const clamped = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(from: Point, to: Point) => Point[]} */
export const rectangle = (from, to) => [from, { x: to.x, y: from.y }, to, { x: from.x, y: to.y }];

/** @type {(box: Box) => Point[]} */
export const cornersOfBox = ([x, y, width, height]) => rectangle({ x, y }, { x: x + width, y: y + height });

/** @type {(points: Point[]) => Box} */
export function boxAround(points) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

/** @type {(points: Point[]) => Point} */
export function middleOf(points) {
  const [left, top, width, height] = boxAround(points);
  return { x: left + width / 2, y: top + height / 2 };
}

/** @type {(corners: Point[]) => [Point, Point][]} */
const wallsOf = (corners) => corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]]);

/** @type {(at: Point, corners: Point[]) => boolean} */
export function isInside({ x, y }, corners) {
  const crossed = wallsOf(corners).filter(([a, b]) => a.y <= y !== b.y <= y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y));
  return crossed.length % 2 === 1;
}

/** @type {(at: Point, corners: Point[]) => number} */
export function fromWalls(at, corners) {
  const distances = wallsOf(corners).map(([a, b]) => {
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const share = clamped(((at.x - a.x) * dx + (at.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return apart(at, { x: a.x + share * dx, y: a.y + share * dy });
  });
  return Math.min(...distances);
}

/**
 * The one of some things that is least by a measure, if that is within a limit.
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => number} measure
 * @param {number} limit
 * @returns {T | undefined}
 */
export function least(things, measure, limit = Infinity) {
  let best;
  for (const thing of things) if (measure(thing) <= limit) [best, limit] = [thing, measure(thing)];
  return best;
}

/**
 * How a picture lies once it is turned: what takes its pixels there, and the box that then holds it.
 * @param {Picture} picture
 * @returns {{ matrix: DOMMatrix, whole: Box }}
 */
export function turned({ width, height, turn = 0 }) {
  const spin = new DOMMatrix().rotate(turn);
  const [left, top, across, down] = boxAround(cornersOfBox([0, 0, width, height]).map((corner) => spin.transformPoint(corner)));
  return { matrix: new DOMMatrix().translate(-left, -top).multiply(spin), whole: [0, 0, across, down] };
}

/**
 * The picture's own pixel that is nearest to a point of the pane.
 * @param {Point} at
 * @param {Picture} picture
 * @returns {Pair}
 */
export function pixelOf(at, picture) {
  const { x, y } = turned(picture).matrix.inverse().transformPoint(at);
  return [clamped(Math.round(x), 0, picture.width), clamped(Math.round(y), 0, picture.height)];
}
