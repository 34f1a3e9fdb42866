// What the referee's and the players' screens share: tabs on a phone, and an eye on questions.

import "./live.js";
import "./say.js";
import { all, on, one } from "./page.js";

export function show(tab) {
  document.body.dataset.showing = tab;
  for (const button of all("[data-show]")) button.ariaPressed = String(button.dataset.show === tab);
}

on("click", "[data-show]", (button) => show(button.dataset.show));

let alerts = [];

function attend() {
  const now = all(".alerts > section");
  const typing = document.activeElement.matches("dialog *, .command input");
  if (!typing) one("[data-wanted]")?.focus();
  if (now.some((alert) => !alerts.includes(alert))) {
    now[0].scrollIntoView({ block: "nearest" });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  }
  alerts = now;
}

let newest;

/** Show what has just happened, from the last room entered or round begun if it does not all fit. */
function follow() {
  const beat = one(".log article:last-child");
  if (beat === newest) return;
  newest = beat;
  for (const story of all(".story")) {
    story.scrollTop = 0;
    const opening = all("article:last-child :is(.is-entered, .is-round)", story).at(-1);
    const hidden = opening ? story.getBoundingClientRect().top - opening.getBoundingClientRect().top : 0;
    if (hidden > 0) story.scrollTop = -hidden - 4;
  }
}

document.addEventListener("drawn", follow);
document.addEventListener("drawn", ({ detail }) => "alert" in detail && attend());
attend();
