// Keeps the page in step with the server, and finds it again after a sleep or a restart.

import { morph } from "./morph.js";
import { all, one } from "./page.js";

// The server sends a pulse every 10 seconds. A connection can die without saying so.
const SILENCE = 25_000;
const RETRY = 1000;

let source;
let watchdog;

/** What this screen has asked to be shown, such as a level of the map. */
export const asked = new URLSearchParams();

/** Ask for something else, or with no value for the usual again. */
export function ask(name, value = "") {
  if ((asked.get(name) ?? "") === String(value)) return;
  value ? asked.set(name, value) : asked.delete(name);
  connect();
}

export function connect() {
  hangUp();
  source = new EventSource(asked.size ? `live?${asked}` : "live");
  source.addEventListener("pulse", heard);
  source.addEventListener("parts", (event) => draw(JSON.parse(event.data)));
  // The server's own page says what became of the crawl. A page with no token is already waiting for one.
  source.addEventListener("gone", () => document.body.dataset.token && location.reload());
  source.addEventListener("error", () => {
    one("#offline").hidden = false;
    document.dispatchEvent(new CustomEvent("lost"));
    hangUp();
    watchdog = setTimeout(connect, RETRY);
  });
  watchdog = setTimeout(connect, SILENCE);
}

export function hangUp() {
  clearTimeout(watchdog);
  source?.close();
}

function heard() {
  one("#offline").hidden = true;
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, SILENCE);
}

function fill(selector, parts) {
  for (const element of all(selector)) {
    const html = parts[element.dataset.part];
    if (html === undefined) continue;
    if ("whole" in element.dataset) element.innerHTML = html;
    else morph(element, html);
  }
}

function draw(parts) {
  if (!document.body.dataset.token) return location.reload();
  fill("[data-part]:not([data-later])", parts);
  // What is shut away in a menu can wait until the rest has been painted.
  requestAnimationFrame(() => setTimeout(() => {
    fill("[data-later]", parts);
    document.dispatchEvent(new CustomEvent("filled", { detail: parts }));
  }));
  if (parts.token) document.body.dataset.token = parts.token;
  document.dispatchEvent(new CustomEvent("drawn", { detail: parts }));
}

// A browser gives one host only six connections, so a tab that is out of sight lets go of its own.
document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
addEventListener("online", () => connect());
connect();
