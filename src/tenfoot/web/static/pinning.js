// Lets the referee pin the party's room on the picture, as the party goes.

import { view } from "./map.js";
import { on, one, tell } from "./page.js";
import { send } from "./say.js";

const chart = one(".chart");

/** The room that the next tap on the picture will pin. */
let pinning = "";

const offer = () => /** @type {HTMLElement | null} */ (document.querySelector("[data-pin]"));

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
  const [width, height] = size.split(" ").map(Number);
  const { x, y } = new DOMMatrix(matrix.split(" ").map(Number)).inverse().transformPoint(view.pointAt(/** @type {MouseEvent} */ (event)));
  if (x < 0 || y < 0 || x > width || y > height) return tell("That is off the picture. Tap where the room is.");
  const level = Number(one("[data-box]").dataset.level);
  send({ do: "edit_dungeon", edits: [{ edit: "place", room: pinning, level, pin: [Math.round(x), Math.round(y)] }] });
  setPinning();
});
