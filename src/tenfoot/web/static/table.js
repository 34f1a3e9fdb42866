// The controls of the referee's and the solo player's screens: menus, who acts, and taps on the map.

import "./chances.js";
import "./command.js";
import { openDialog } from "./dialogs.js";
import { ask } from "./live.js";
import "./map.js";
import "./paste.js";
import "./phones.js";
import "./pinning.js";
import { all, on, one } from "./page.js";
import "./posting.js";
import "./reports/links.js";
import { keyOf, showKey } from "./room_key.js";
import { DOUBLE_TAP, orderOf, tap } from "./say.js";
import "./screen.js";
import "./sites.js";

const menu = one("#menu");

let showing = {};

/** Fill the menu's dialog, and say whether there was anything to put in it. A wall's may be for one stretch. */
function fillMenu({ name, stretch }) {
  const source = all("[data-menu-of]").find((each) => each.dataset.menuOf === name);
  if (!source?.children.length) return false;
  showing = { name, stretch, token: document.body.dataset.token };
  one("h2", menu).textContent = source.dataset.title + (stretch ? `, stretch ${stretch}` : "");
  one(".offers", menu).replaceChildren(...[...source.children].map((control) => control.cloneNode(true)));
  for (const button of stretch ? all(".action", menu) : []) {
    button.dataset.order = JSON.stringify({ ...orderOf(button), stretch });
  }
  return true;
}

function openMenu(name, stretch) {
  if (!fillMenu({ name, stretch })) return;
  openDialog("menu");
  one(".offers :is(input, button:enabled)", menu)?.focus();
}

let reading;

/** The referee's tap reads the room, once it is plain that no second tap is coming. A second tap goes there. */
async function tapRoom(room, event) {
  if (!one("#key") || reading?.room === room) {
    reading = null;
    return tap({ do: "go", target: room, to_room: true }, event);
  }
  const mine = (reading = { room });
  const fetched = keyOf(room);
  await new Promise((done) => setTimeout(done, DOUBLE_TAP));
  if (reading !== mine) return;
  reading = null;
  showKey(await fetched);
}

on("click", "[data-menu]", (button) => openMenu(button.dataset.menu));

on("click", ".map :is([data-exit], [data-wall], [data-room])", ({ dataset: { exit, wall, stretch, room } }, event) => {
  if (exit) openMenu(`exit ${exit}`);
  else if (wall) openMenu(`wall ${wall}`, one("[data-stretches=true]") ? Number(stretch) : 0);
  else tapRoom(room, event);
});

// A menu tells how things stood before a change, so it goes with one. Choosing who acts is no change.
document.addEventListener("filled", ({ detail }) => {
  if (!menu.open || !("menus" in detail)) return;
  if (showing.token !== document.body.dataset.token) menu.close();
  else if (!one("form", menu)) fillMenu(showing);
});
// Dealings in town come one after another, so the accounts stay where they are.
let dealing = false;
on("pointerdown", "main", (_, { target }) => (dealing = Boolean(target.closest(".town"))));
document.addEventListener("said", () => dealing || requestAnimationFrame(() => one(".act").scrollTo(0, 0)));

// A part that is opened low on the screen would otherwise unfold out of sight.
on("click", ".town summary", ({ parentElement: part }) =>
  requestAnimationFrame(() => part.open && part.scrollIntoView({ block: "nearest" })));

// Whoever is chosen does the next action, and then the choice is Tenfoot's again.
function chooseWho(name) {
  document.body.dataset.who = name;
  for (const select of all(".who")) select.value = name;
  ask("who", name);
}

on("change", ".who", (select) => {
  chooseWho(select.value);
  select.blur();
});
document.addEventListener("said", () => document.body.dataset.who && chooseWho(""));
