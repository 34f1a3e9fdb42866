// The controls of the referee's and the solo player's screens: menus, who acts, and taps on the map.

import "./chances.js";
import "./command.js";
import "./map.js";
import "./paste.js";
import { all, complain, on, one, request } from "./page.js";
import { tap } from "./say.js";
import "./screen.js";

const menu = one("#menu");

function open(id) {
  one("dialog[open]")?.close();
  one(`#${id}`).showModal();
}

/** Fill the menu's dialog, and say whether there was anything to put in it. */
function fillMenu(name) {
  const source = all("[data-menu-of]").find((each) => each.dataset.menuOf === name);
  if (!source?.children.length) return false;
  Object.assign(menu.dataset, { name, token: document.body.dataset.token });
  one("h2", menu).textContent = source.dataset.title;
  one(".offers", menu).replaceChildren(...[...source.children].map((control) => control.cloneNode(true)));
  return true;
}

function openMenu(name) {
  if (!fillMenu(name)) return;
  open("menu");
  one(".offers :is(input, button:enabled)", menu)?.focus();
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

// A menu lists what could be done before a change, so it goes with one. It stays when only the figures are new.
document.addEventListener("filled", ({ detail }) => {
  if (!menu.open || !("menus" in detail)) return;
  if (menu.dataset.token !== document.body.dataset.token) menu.close();
  else if (!one("form", menu)) fillMenu(menu.dataset.name);
});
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
