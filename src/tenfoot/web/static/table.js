// The controls of the referee's and the solo player's screens: menus, who acts, and taps on the map.

import "./chances.js";
import "./command.js";
import "./map.js";
import "./paste.js";
import { all, complain, on, one, request } from "./page.js";
import { tap } from "./say.js";
import "./screen.js";

function open(id) {
  one("dialog[open]")?.close();
  one(`#${id}`).showModal();
}

function openMenu(name) {
  const menu = all("[data-menu-of]").find((menu) => menu.dataset.menuOf === name);
  if (!menu?.children.length) return;
  one("#menu h2").textContent = menu.dataset.title;
  one("#menu .grid").replaceChildren(...[...menu.children].map((button) => button.cloneNode(true)));
  open("menu");
  one("#menu .grid button").focus();
}

on("click", "[data-open]", (button) => open(button.dataset.open));
on("click", "[data-menu]", (button) => openMenu(button.dataset.menu));
on("click", "[data-close]", (button) => button.closest("dialog").close());
on("click", "[data-new-link]", () =>
  request(`${document.body.dataset.home}api/players-link`, {}).then(() => location.reload(), complain));

on("pointerdown", "dialog", (dialog, { target, x, y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});

on("click", ".map :is([data-exit], [data-wall], [data-room])", ({ dataset: { exit, wall, room } }, event) => {
  if (exit || wall) openMenu(exit ? `exit ${exit}` : `wall ${wall}`);
  else tap({ do: "go", target: room, to_room: true }, event);
});

// A menu lists what could be done before the change, so it goes with it.
document.addEventListener("drawn", ({ detail }) => "menus" in detail && one("#menu").close());
document.addEventListener("said", () => requestAnimationFrame(() => one(".act").scrollTo(0, 0)));

// Whoever is chosen does the next action, and then the choice is Tenfoot's again.
function chooseWho(name) {
  document.body.dataset.who = name;
  for (const select of all(".who")) select.value = name;
}

on("change", ".who", (select) => {
  chooseWho(select.value);
  select.blur();
});
document.addEventListener("said", () => document.body.dataset.who && chooseWho(""));

on("click", "[data-enlarge]", (button) => {
  const { dataset } = document.body;
  dataset.large = dataset.large === button.dataset.enlarge ? "" : button.dataset.enlarge;
  for (const each of all("[data-enlarge]")) each.ariaPressed = String(each.dataset.enlarge === dataset.large);
});
