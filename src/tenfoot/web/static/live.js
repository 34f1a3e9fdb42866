// Keeps the page in step with the server, and finds it again after a sleep or a restart.

import "./changed_file.js";
import { bySocket, byStream } from "./listening.js";
import { warn } from "./messages.js";
import { morph } from "./morph.js";
import { all } from "./page.js";

// The server sends a pulse every 10 seconds. A connection can die without saying so.
const SILENCE = 25_000;
const FIRST_ANSWER = 4000;
const RETRY = 1000;

let stopListening = () => {};
let watchdog;

/** What this screen has asked to be shown, such as a level of the map. */
export const asked = new URLSearchParams();

/** Ask for something else, or with no value for the usual again. */
export function ask(name, value = "") {
  if ((asked.get(name) ?? "") === String(value)) return;
  value ? asked.set(name, value) : asked.delete(name);
  connect();
}

/** A tab that is out of sight does not listen. The first event brings every part, so it catches up when it is shown. */
export function connect() {
  listen(bySocket, { unanswered: () => listen(byStream) });
}

export function hangUp() {
  clearTimeout(watchdog);
  stopListening();
}

/** Listen one way. `answered` is called at the first event, and `unanswered` if none comes. */
function listen(way, { answered = () => {}, unanswered = lost } = {}) {
  hangUp();
  if (document.hidden) return;
  let isAnswered = false;
  watchdog = setTimeout(unanswered, FIRST_ANSWER);
  stopListening = way(String(asked) ? `live?${asked}` : "live", {
    heard(event, data) {
      warn("lost", false);
      clearTimeout(watchdog);
      watchdog = setTimeout(connect, SILENCE);
      if (event === "parts") draw(JSON.parse(data));
      // The server's own page says what became of the crawl. A page with no token is already waiting for one.
      if (event === "gone" && document.body.dataset.token) location.reload();
      if (isAnswered) return;
      isAnswered = true;
      answered();
    },
    ended: () => (isAnswered ? lost() : unanswered()),
  });
}

/** A stream looks for the server, since Firefox waits longer and longer to open a socket where one has failed. */
function lost() {
  hangUp();
  warn("lost", true);
  document.dispatchEvent(new CustomEvent("lost"));
  watchdog = setTimeout(() => listen(byStream, { answered: connect }), RETRY);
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

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
document.addEventListener("unanswered", connect);
connect();
