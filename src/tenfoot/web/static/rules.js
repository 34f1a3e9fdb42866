// The house-rules page, and the playtest that runs beside it.

import "./keys.js";
import "./live.js";
import { complain, on, one, request } from "./page.js";

const PAUSE = 400;
const panel = one(".playtest");

function report({ running, done = 0, total = 1, summary = "", ready }) {
  Object.assign(one("progress", panel), { hidden: !running, max: total, value: done });
  one("[role=status]", panel).textContent = summary;
  one("a", panel).hidden = !ready;
  one("button", panel).textContent = running ? "Stop, and keep what is done" : "Run the playtest";
  panel.dataset.running = running ? "yes" : "";
  if (running) setTimeout(() => request("playtest").then(report, complain), PAUSE);
}

on("submit", ".playtest form", (form, event) => {
  event.preventDefault();
  const { style, runs } = form.elements;
  if (panel.dataset.running) request("playtest/stop", {}).catch(complain);
  else request("playtest", { style: style.value, runs: runs.valueAsNumber }).then(report, complain);
});

request("playtest").then(report, complain);
