// Lets the referee pin the party's room on the picture, as the party goes.

import { view } from "./map.js";
import { on, one, tell } from "./page.js";
import { send } from "./say.js";

const chart = one(".chart");

/** The room that the next tap on the picture will pin. */
let pinning = "";

const offer = () => /** @type {HTMLElement | null} */ (document.querySelector("[data-pin]"));

/** @type {(text: string) => number[]} */
const numbers = (text) => text.split(" ").map(Number);
/** @type {(at: import("./viewport.js").Point, box: number[]) => boolean} */
const isWithin = ({ x, y }, [left, top, width, height]) => x >= left && y >= top && x <= left + width && y <= top + height;

function setPinning(room = "") {
  pinning = room;
  chart.classList.toggle("pinning", Boolean(room));
  offer()?.setAttribute("aria-pressed", String(Boolean(room)));
}

on("click", "[data-pin]", (button) => setPinning(pinning ? "" : button.dataset.pin));
document.addEventListener("keydown", (event) => event.key === "Escape" && setPinning());
document.addEventListener("drawn", () => setPinning(offer()?.dataset.pin === pinning ? pinning : ""));

// While pinning, the marks take no taps, so this is the only thing that one does.
on("click", ".pinning .map", (_, event) => {
  const { matrix = "", size = "" } = offer()?.dataset ?? {};
  const { box = "", level } = one("[data-box]").dataset;
  const at = view.pointAt(event);
  const { x, y } = new DOMMatrix(numbers(matrix)).inverse().transformPoint(at);
  if (!(isWithin(at, numbers(box)) && isWithin({ x, y }, [0, 0, ...numbers(size)]))) {
    return tell("That is off the picture. Tap where the room is.");
  }
  send({ do: "edit_dungeon", edits: [{ edit: "place", room: pinning, level: Number(level), pin: [Math.round(x), Math.round(y)] }] });
  setPinning();
});
