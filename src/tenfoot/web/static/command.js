// The command line: completion, and the lines already given.

import { one, requestQuietly } from "./page.js";
import { say } from "./say.js";

const form = one(".command");
const input = one("input", form);
const list = one("#completions");
const MOST = 8;

let options = [];
let chosen = -1;
let given = [];
let back = 0;

function offer(lines, at = -1) {
  [options, chosen] = [lines, at];
  list.replaceChildren(...lines.map((line, nth) =>
    Object.assign(document.createElement("li"), {
      id: `completion-${nth}`, role: "option", textContent: line, ariaSelected: String(nth === at),
    })));
  list.hidden = !lines.length;
  input.ariaExpanded = String(!list.hidden);
  input.setAttribute("aria-activedescendant", at < 0 ? "" : `completion-${at}`);
}

async function complete() {
  const typed = input.value;
  const lines = (typed.trim() && (await requestQuietly(`api/complete?${new URLSearchParams({ typed })}`))) || [];
  if (input.value === typed) offer(lines.filter((line) => line !== typed).slice(0, MOST));
}

function accept(line) {
  input.value = `${line} `;
  offer([]);
  complete();
}

function step(by) {
  if (options.length) return offer(options, (Math.max(chosen, by < 0 ? 0 : -1) + by + options.length) % options.length);
  back = Math.min(Math.max(back - by, 0), given.length);
  input.value = given[given.length - back] ?? "";
}

input.addEventListener("input", complete);
input.addEventListener("blur", () => offer([]));
input.addEventListener("focus", async () => (given = (await requestQuietly("history")) ?? given));

input.addEventListener("keydown", (event) => {
  if (event.key === "Tab" && options.length && !event.shiftKey) accept(options[Math.max(chosen, 0)]);
  else if (event.key === "ArrowUp" || event.key === "ArrowDown") step(event.key === "ArrowUp" ? -1 : 1);
  else if (event.key === "Escape") options.length ? offer([]) : input.blur();
  else return;
  event.preventDefault();
});

list.addEventListener("pointerdown", (event) => {
  event.preventDefault();
  if (event.target.role === "option") accept(event.target.textContent);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = options[chosen] ?? input.value.trim();
  if (!line) return;
  [input.value, back] = ["", 0];
  offer([]);
  given.push(line);
  if (!(await say(line)) && !input.value) {
    input.value = line;
    input.select();
  }
});
