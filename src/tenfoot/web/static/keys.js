// A button's key presses it. Any other letter, or a quick run of letters, is typing meant for the command line.

import { all, one } from "./page.js";
import { lastSaid, orderOf, send } from "./say.js";

const RUN = 300;
let pressed = { at: -Infinity };

// A total that is being asked for is only digits, so letters stay free there.
const isTyping = ({ target, key }) =>
  target.matches("input:not([data-wanted]), textarea, select") || (target.matches("input") && /\d/.test(key));

function type(opening) {
  const input = one(".command input");
  if (!input) return;
  one("#menu").close();
  if (!input.offsetParent) one("[data-show=story]").click();
  input.focus();
  input.value += opening;
}

/** The key was the first letter of a word after all, so take back what it did. */
async function repent({ order, taken }) {
  if (taken && (await taken)) send({ do: order.do === "undo" ? "redo" : "undo" });
}

function press(button, event) {
  const before = lastSaid();
  button.click();
  const taken = lastSaid() === before ? null : lastSaid();
  pressed = { key: event.key, at: event.timeStamp, order: orderOf(button), taken };
}

document.addEventListener("keydown", (event) => {
  // A key that is held down must not spend turn after turn.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const chord = event.ctrlKey || event.metaKey;
  if (isTyping(event) || event.altKey || (chord && event.key.toLowerCase() !== "z")) return;
  const key = chord ? (event.shiftKey ? "U" : "u") : event.key;
  const letter = !chord && /^[a-z]$/i.test(key) && one(".command");
  if (letter && key !== pressed.key && /[a-z]/.test(pressed.key) && event.timeStamp - pressed.at < RUN) {
    repent(pressed);
    return type(pressed.key);
  }
  const dialog = one("dialog[open]");
  const button = all("[data-hotkey]", dialog ?? document).find((it) => it.dataset.hotkey === key && it.offsetParent);
  if (button || (key === "/" && !dialog)) event.preventDefault();
  if (button && !event.repeat) press(button, event);
  else if (!button && !dialog && (letter || key === "/")) type("");
});
