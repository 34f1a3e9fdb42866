// Taking a seat, and finding it again. The browser remembers the address of each seat that it has taken.

import "./dialogs.js";
import { all, complain, on, request, requestQuietly } from "./page.js";

const MOST_KEYS = 50;
const { home, seat } = document.body.dataset;

/** @returns {string[]} The latest comes first. */
const remembered = () => JSON.parse(localStorage.getItem("seats") ?? "[]");

/** @param {string} address */
function remember(address) {
  const key = address.split("/").at(-2);
  localStorage.setItem("seats", JSON.stringify([key, ...remembered().filter((one) => one !== key)].slice(0, MOST_KEYS)));
}

/** @type {(keys: string[]) => Promise<{character: string, url: string}[]>} */
const held = async (keys) => (keys.length && (await requestQuietly(`${home}held`, { keys }))) || [];

/** Seats that are taken are greyed out, unless they are this browser's own. */
async function offerOwnSeats() {
  for (const { character, url } of await held(remembered())) {
    for (const button of all("[data-character]").filter(({ dataset }) => dataset.character === character)) {
      button.dataset.url = url;
      button.removeAttribute("disabled");
    }
  }
}

on("click", "[data-character]", async ({ dataset: { character, url } }) => {
  try {
    location.assign(url ?? (await request(`${home}api/seats`, { character })).url);
  } catch (error) {
    complain(error);
  }
});
on("click", "[data-open=choosing]", offerOwnSeats);
document.addEventListener("drawn", () => all("#choosing[open]").length && offerOwnSeats());

/** @param {string[]} keys */
async function returnToSeat(keys) {
  const [first] = await held(keys);
  if (first) location.replace(first.url);
}

if (seat !== undefined) {
  remember(location.pathname);
  // The stream of a seat that has been left or freed just ends, and then its address leads nowhere.
  document.addEventListener("lost", async () => {
    const answer = await fetch("api/declarations").catch(() => null);
    if (answer?.status === 404) location.replace(home ?? "");
  });
} else if (location.hash !== "#shared") {
  // Only the seats from before this page was opened, so that a TV stays put when another tab takes one.
  const keys = remembered();
  document.addEventListener("drawn", (event) => "choosing" in /** @type {CustomEvent} */ (event).detail && returnToSeat(keys));
}
