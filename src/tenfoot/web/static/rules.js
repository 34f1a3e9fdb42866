// The page of a crawl's house rules or of a kept ruleset, and the playtest that runs beside it.

import "./keys.js";
import "./live.js";
import "./rules/entries.js";
import { morph } from "./morph.js";
import { complain, on, one, request, tell } from "./page.js";

const PAUSE = 200;
const run = one(".playtest form button");
let polling;

function show({ running, html }) {
  morph(one(".playtest .progress"), html);
  run.disabled = running;
  clearTimeout(polling);
  if (running) polling = setTimeout(ask, PAUSE, "playtest");
}

function ask(address, body) {
  request(address, body).then(show, (error) => {
    run.disabled = false;
    complain(error);
  });
}

on("submit", ".playtest form", (form, event) => {
  event.preventDefault();
  const { style, runs, until_sure, library } = form.elements;
  run.disabled = true;
  ask("playtest", { style: style.value, runs: runs.valueAsNumber, until_sure: until_sure.value || null, library: library?.value });
});

// The second click of a double click would land on whatever has taken the button's place.
const once = (handle) => (button, event) => event.detail < 2 && handle(button.dataset);

on("click", "[data-post]", once(({ post }) => ask(post, {})));
on("submit", "#keeping form", (form, event) => {
  event.preventDefault();
  request("keep", { title: form.elements.title.value }).then(({ notice }) => {
    form.closest("dialog").close();
    tell(notice);
  }, complain);
});
on("click", "[data-rewind]", once(({ rewind, token }) => request("orders", { orders: [{ do: rewind }], token }).catch(complain)));

ask("playtest");
