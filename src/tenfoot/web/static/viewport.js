// Pans and zooms the SVG layers of a map, by mouse, touch and keys. A tool may take a drag or a tap for itself.

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ move(to: Point): void, end(at: Point): void, cancel(): void }} Drag
 * @typedef {{ drag?(from: Point, target: Element): Drag | undefined, tap?(at: Point, target: Element): void }} Tool
 * @typedef {{ furthest: number, nearest: number, resized(): void, looked?(): void }} Options
 */

/** The pixels that a tap may wander. */
const SLIP = 8;
const REST = 120;
const STEP = 1.4;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Viewport {
  /** The point of the map that is in the middle, and the pixels to a unit of it. */
  eye = { x: 0, y: 0, scale: 1 };
  size = { width: 0, height: 0 };
  /** Whether the user has chosen what is in view. */
  steered = false;
  /** @type {Tool} */
  tool = {};

  /** @type {HTMLElement} */
  #map;
  /** @type {HTMLElement} */
  #frame;
  /** @type {Options} */
  #options;
  #drawnFrom = { ...this.eye };
  #settling = 0;
  /** @type {Map<number, PointerEvent>} */
  #fingers = new Map();
  /** @type {PointerEvent | undefined} The first finger down, while it may still be a tap. */
  #press;
  /** @type {Drag | undefined} */
  #drag;
  #tapped = true;

  /**
   * @param {HTMLElement} map It fills its parent, and each of its children is a layer.
   * @param {Options} options
   */
  constructor(map, options) {
    [this.#map, this.#frame, this.#options] = [map, map.parentElement ?? map, options];
    map.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    map.addEventListener("keydown", (event) => this.#key(event));
    map.addEventListener("pointerdown", (event) => this.#down(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#up(event));
    // The end of a drag is not a click on whatever it ended over.
    map.addEventListener("click", (event) => this.#tapped || event.stopPropagation(), { capture: true });
    new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      options.resized();
    }).observe(this.#frame);
  }

  /** Draw the layers as the eye now sees them. */
  look() {
    clearTimeout(this.#settling);
    const { x, y, scale } = this.eye;
    const [width, height] = [this.size.width / scale, this.size.height / scale];
    if (!(width && height)) return;
    const box = [x - width / 2, y - height / 2, width, height].join(" ");
    for (const layer of this.#map.children) if (layer.getAttribute("viewBox") !== box) layer.setAttribute("viewBox", box);
    this.#map.style.transform = "";
    this.#drawnFrom = { ...this.eye };
    this.#options.looked?.();
  }

  /**
   * The point of the map that is under a point of the window.
   * @param {Point} at
   * @returns {Point}
   */
  pointAt(at) {
    const [{ x, y, width, height }, eye] = [this.#frame.getBoundingClientRect(), this.eye];
    return { x: eye.x + (at.x - x - width / 2) / eye.scale, y: eye.y + (at.y - y - height / 2) / eye.scale };
  }

  zoomIn = () => this.#zoom(STEP);
  zoomOut = () => this.#zoom(1 / STEP);

  /**
   * @param {number} by
   * @param {Point} [at] The point of the window that stays still.
   */
  #zoom(by, at) {
    const [eye, still] = [this.eye, at ? this.pointAt(at) : this.eye];
    const scale = Math.min(Math.max(eye.scale * by, this.#options.furthest), this.#options.nearest);
    const drift = 1 - eye.scale / scale;
    this.eye = { x: eye.x + (still.x - eye.x) * drift, y: eye.y + (still.y - eye.y) * drift, scale };
    this.#pan(0, 0);
  }

  /**
   * A large map takes too long to draw for every frame of a drag, so its picture is slid about until the hand rests.
   * @param {number} dx
   * @param {number} dy
   */
  #pan(dx, dy) {
    const [eye, from] = [this.eye, this.#drawnFrom];
    eye.x -= dx / eye.scale;
    eye.y -= dy / eye.scale;
    this.steered = true;
    const [x, y] = [from.x - eye.x, from.y - eye.y].map((way) => way * eye.scale);
    this.#map.style.transform = `translate(${x}px, ${y}px) scale(${eye.scale / from.scale})`;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.look(), REST);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    this.#zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const step = ARROWS[event.key];
    const change = step ? () => this.#pan(...step) : { "+": this.zoomIn, "=": this.zoomIn, "-": this.zoomOut }[event.key];
    if (!change || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    change();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    // The first finger of a touch means that no other is down, though the page may have missed one lifting.
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, event);
    this.#drag?.cancel();
    this.#drag = undefined;
    this.#press = this.#fingers.size === 1 && event.button === 0 ? event : undefined;
    this.#tapped = false;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    let before = this.#fingers.get(event.pointerId);
    if (!before) return;
    this.#fingers.set(event.pointerId, event);
    if (this.#press) {
      if (apart(this.#press, event) <= SLIP) return;
      [before, this.#press] = [this.#press, undefined];
      this.#drag = this.tool.drag?.(this.pointAt(before), /** @type {Element} */ (before.target));
    }
    const other = [...this.#fingers.values()].find((finger) => finger.pointerId !== event.pointerId);
    if (this.#drag) return this.#drag.move(this.pointAt(event));
    this.#pan((event.x - before.x) / this.#fingers.size, (event.y - before.y) / this.#fingers.size);
    if (!other) return;
    this.#zoom(apart(event, other) / (apart(before, other) || 1), { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#fingers.delete(event.pointerId)) return;
    const [press, drag] = [this.#press, this.#drag];
    this.#press = this.#drag = undefined;
    if (event.type === "pointercancel") return drag?.cancel();
    drag?.end(this.pointAt(event));
    this.#tapped = Boolean(press);
    if (press) this.tool.tap?.(this.pointAt(press), /** @type {Element} */ (press.target));
  }
}
