// What the map pane shows: one level as the server last gave it, with the edits that it has yet to answer.

import { complain, request } from "../../page.js";
import { edit } from "../state.js";

/**
 * @typedef {[number, number]} Pair
 * @typedef {[number, number, number, number]} Box A left, top, width and height.
 * @typedef {{ file: string, width: number, height: number, turn?: number, crop?: Box | null, feet?: number, for_players?: string }} Picture
 * @typedef {{ number: number, name: string, picture: Picture | null }} Level
 * @typedef {{ id: string, heading: string, level: number, pin: Pair | null, outline: Pair[], drawn: Pair[] }} Room
 * @typedef {{ id: string, start: string, end: string, kind: string, secret: boolean, locked: boolean, line: Pair[], at: Pair, symbol: string }} Way
 * @typedef {{ level: number, levels: Level[], rooms: Room[], ways: Way[], drawing: string, box: Box }} Sheet
 * @typedef {{ edit: string } & Record<string, any>} Edit As in model/edits.py.
 */

/** @type {Sheet} */
let served = { level: 0, levels: [], rooms: [], ways: [], drawing: "", box: [0, 0, 100, 100] };
export let sheet = served;

export const chosen = { room: "", way: "" };
/** It says "changed" when there is something new to draw, and "chosen" when the pane has chosen a room. */
export const news = new EventTarget();

/** @type {{ made: Edit, answered: boolean }[]} */
let awaited = [];
/** @type {Picture | undefined} */
let previewed;
/** The level to ask for. With none, it is the chosen room's. */
let wanted = 0;
let loads = 0;

export const picture = () => previewed ?? sheet.levels.find(({ number }) => number === sheet.level)?.picture ?? undefined;
/** @type {(id: string) => Room | undefined} */
export const roomNamed = (id) => sheet.rooms.find((room) => room.id === id);
/** @type {(room?: Room) => boolean} */
export const isPlaced = (room) => Boolean(room?.pin || room?.outline.length);

/** @type {(room: Room) => string} */
export const titleOf = ({ id, heading }) => `Room ${id}${heading && `, ${heading}`}:`;

export function redraw() {
  sheet = awaited.reduce((before, { made }) => foreseen(before, made), served);
  news.dispatchEvent(new Event("changed"));
}

/** @param {number} level */
export async function load(level = wanted) {
  const [mine, included] = [++loads, awaited.filter(({ answered }) => answered)];
  wanted = level;
  const fresh = await request(`map?${new URLSearchParams({ level: String(level), room: chosen.room })}`).catch(complain);
  if (mine !== loads) return;
  served = fresh ?? served;
  wanted = served.level;
  awaited = awaited.filter((one) => !included.includes(one));
  redraw();
}

/**
 * It is shown at once, so that the next gesture need not wait for the server.
 * @param {Edit} made
 */
export async function change(made) {
  const mine = { made, answered: false };
  awaited.push(mine);
  redraw();
  await edit(made);
  mine.answered = true;
  await load();
}

/** @param {Picture | undefined} shown How the picture would be, while a slider is held. */
export function preview(shown) {
  previewed = shown;
  redraw();
}

/** @param {string} room */
export function choose(room) {
  chosen.room = room;
  news.dispatchEvent(new Event("chosen"));
  redraw();
}

/** @param {string} way */
export function chooseWay(way) {
  chosen.way = way;
  redraw();
}

/**
 * The sheet as an edit will leave it. One that it has had already changes nothing more.
 * @param {Sheet} before
 * @param {Edit} made
 * @returns {Sheet}
 */
function foreseen(before, { edit: kind, room, level, pin = null, outline = [], picture, at, keys }) {
  const { rooms, levels, ways } = before;
  const way = at?.[0] === "passage" ? (at[1] ?? keys.id) : undefined;
  if (kind === "place") return { ...before, rooms: rooms.map((one) => (one.id === room ? { ...one, level, pin, outline } : one)) };
  if (kind === "picture") return { ...before, ways: [], levels: levels.map((one) => (one.number === level ? { ...one, picture } : one)) };
  if (kind === "revise") return { ...before, ways: ways.map((one) => (one.id === way ? { ...one, ...keys } : one)) };
  if (kind === "remove") return { ...before, ways: ways.filter(({ id }) => id !== way) };
  if (!way || ways.some(({ id }) => id === way)) return before;
  // Only the server knows where it will be drawn.
  return { ...before, ways: [...ways, { kind: "door", start: keys.from, end: keys.to, line: [], at: [0, 0], symbol: "", ...keys }] };
}
