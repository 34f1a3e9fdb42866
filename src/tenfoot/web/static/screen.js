// What the referee's and the players' screens share: tabs on a phone, and an eye on questions and the story.

import "./awake.js";
import "./keys.js";
import { ask, asked } from "./live.js";
import { all, on, one, tell } from "./page.js";
import "./recap.js";

function show(tab) {
  document.body.dataset.showing = tab;
  for (const button of all("[data-show], [data-toggle][aria-pressed]")) {
    button.ariaPressed = String((button.dataset.show ?? button.dataset.toggle) === tab);
  }
}

on("click", "[data-show]", (button) => show(button.dataset.show));
on("click", "[data-toggle]", ({ dataset: { toggle } }) => show(document.body.dataset.showing === toggle ? "act" : toggle));
on("click", "[data-earlier]", () => ask("earlier", Number(asked.get("earlier")) + 1));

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

let told = document.body.dataset.token;

/** Whatever happens next brings a reader who has gone back to the end of the story. */
function follow({ detail: { token = told } }) {
  if (token === told) return;
  told = token;
  one(".story").scrollTop = 0;
  ask("earlier");
}

// On a phone's map or party tab there is no story to see the result in.
document.addEventListener("said", ({ detail: { gist, notice } }) => {
  if (!notice && !one(".story").offsetParent) tell(gist, { briefly: gist?.length < 120 });
});

// A solo player has nobody to read out why the party has come, so a story that has only begun is shown from there.
if ("solo" in document.body.dataset && all(".story article").length === 1) one(".story .is-announced")?.scrollIntoView();

if (told) document.addEventListener("drawn", follow);
document.addEventListener("drawn", ({ detail }) => "alert" in detail && attend());
attend();
