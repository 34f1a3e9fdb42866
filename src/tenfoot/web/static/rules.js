// The page of a crawl's house rules or of a kept ruleset, and the playtest that runs beside it.

import "./keys.js";
import "./live.js";
import "./rules/entries.js";
import { aimIn } from "./rules/tuning.js";
import { morph } from "./morph.js";
import { complain, on, one, request } from "./page.js";

const PAUSE = 200;
const run = one(".playtest form button");
let polling;

const isInSight = (part) => part.getBoundingClientRect().top < innerHeight;

function show({ running, html }) {
  const progress = one(".playtest .progress");
  morph(progress, html);
  // On a low screen, the form alone fills the panel.
  if (run.disabled && !polling) progress.scrollIntoView({ block: "nearest" });
  else if (run.disabled && !running && isInSight(progress)) progress.firstElementChild?.scrollIntoView({ block: "nearest" });
  run.disabled = running;
  clearTimeout(polling);
  polling = running && setTimeout(ask, PAUSE, "playtest");
}

function ask(address, body) {
  request(address, body).then(show, (error) => {
    run.disabled = false;
    complain(error);
  });
}

function start(asked) {
  const { style, runs, library } = one(".playtest form").elements;
  run.disabled = true;
  ask("playtest", { style: style.value, runs: runs.valueAsNumber || undefined, library: library?.value, ...asked });
}

on("submit", ".playtest form", ({ elements: { until_sure, turns } }, event) => {
  event.preventDefault();
  start({ until_sure: until_sure.value || null, turns: turns.valueAsNumber || null });
});
on("submit", "#tuning form", (form, event) => {
  event.preventDefault();
  form.closest("dialog").close();
  start({ aim: aimIn(form), turns: form.elements.turns.valueAsNumber || null });
});

// The second click of a double click would land on whatever has taken the button's place.
const once = (handle) => (button, event) => event.detail < 2 && handle(button.dataset);

on("click", "[data-post]", once(({ post }) => ask(post, {})));
on("click", "[data-rewind]", once(({ rewind, token }) => request("orders", { orders: [{ do: rewind }], token }).catch(complain)));

ask("playtest");
