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

document.addEventListener("drawn", ({ detail }) => "alert" in detail && attend());
attend();
