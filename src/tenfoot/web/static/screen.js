// What the referee's and the players' screens share: tabs on a phone, and an eye on questions and the story.

import "./keys.js";
import "./live.js";
import { all, on, one, tell } from "./page.js";

function show(tab) {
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

/** Show what has just happened, and if it does not all fit, from its start or its last room or round. */
function follow() {
  const beat = one(".log article:last-child");
  if (beat === newest) return;
  newest = beat;
  for (const story of all(".story")) {
    story.scrollTop = 0;
    const told = all("article:last-child .entry", story);
    const hook = one("article:only-child .is-announced", story);
    const opening = hook ?? told.findLast((entry) => entry.matches(".is-entered, .is-round")) ?? told[0];
    const hidden = opening ? story.getBoundingClientRect().top - opening.getBoundingClientRect().top : 0;
    if (hidden > 0) story.scrollTop = -hidden - 4;
  }
}

// On a phone's map or party tab there is no story to see the result in.
document.addEventListener("said", ({ detail: { entries, notice } }) => {
  if (notice || !["map", "party"].includes(document.body.dataset.showing)) return;
  const prose = entries.filter(({ type }) => !["roll", "turn", "hint", "question"].includes(type));
  tell(prose.slice(0, 2).map(({ text }) => text.split("\n")[0]).join(" "), { briefly: true });
});

document.addEventListener("drawn", () => requestAnimationFrame(follow));
document.addEventListener("drawn", ({ detail }) => "alert" in detail && attend());
attend();
