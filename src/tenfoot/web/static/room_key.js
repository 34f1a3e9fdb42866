// The referee's key, in its dialog: a room, a section or the list of them, and sending their words to the players.

import { all, complain, on, one, request } from "./page.js";
import { guard, send } from "./say.js";

/** @typedef {{ address: string, title: string, html: string }} Key */

const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("#key"));

/** What the dialog shows, and the token of the crawl that it was true to. */
let shown = { address: "", token: "" };
let sending = false;

const token = () => document.body.dataset.token ?? "";

/**
 * @param {string} address
 * @returns {Promise<Key | void>}
 */
const fetched = (address) => request(address).then((key) => ({ ...key, address }), complain);

/** @param {string} room */
export const keyOf = (room) => fetched(`key?${new URLSearchParams({ room })}`);

/** @param {Key | void} key */
export function showKey(key) {
  if (!(key && dialog)) return;
  fill(key);
  for (const other of /** @type {HTMLDialogElement[]} */ (all("dialog[open]"))) if (other !== dialog) other.close();
  if (!dialog.open) dialog.showModal();
  one("#key .key").focus();
  dialog.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  guard();
}

/** @param {Key} key */
function fill({ address, title, html }) {
  one("#key h2").textContent = title;
  one("#key > div").innerHTML = html;
  shown = { address, token: token() };
  document.dispatchEvent(new Event("key-filled"));
}

/**
 * Sends an order from the key, which stays open.
 * @param {object} order
 * @param {() => unknown} afterwards
 */
async function sendFromKey(order, afterwards) {
  if (sending) return;
  sending = true;
  if (await send(order)) await afterwards();
  shown.token = token();
  sending = false;
}

/** @param {Element} passage */
function chosenIn(passage) {
  const selection = getSelection();
  const isInside = selection && passage.contains(selection.anchorNode) && passage.contains(selection.focusNode);
  const tapped = all(".chosen", passage).map((sentence) => sentence.textContent?.trim());
  return (isInside && String(selection).trim()) || tapped.join(" ");
}

on("click", "[data-read]", async ({ dataset }) => showKey(await keyOf(dataset.read ?? "")));
on("click", "[data-read-number]", async ({ dataset }) =>
  showKey(await fetched(`key?${new URLSearchParams({ number: dataset.readNumber ?? "" })}`)),
);
on("click", "[data-section]", async ({ dataset }) => showKey(await fetched(`key/section?section=${dataset.section}`)));
on("click", "[data-contents]", async () => showKey(await fetched("key/contents")));

// A passage often has a secret in it too, so where some of its words are tapped or selected, only those go.
on("click", "[data-sentence]", (sentence, { target }) => {
  const passage = sentence.closest(".passage");
  if (!passage || target !== sentence || String(getSelection())) return;
  sentence.classList.toggle("chosen");
  one("[data-send]", passage).removeAttribute("disabled");
  one("[data-send] span", passage).textContent = passage.querySelector(".chosen") ? "Send these" : "Send";
});
on("pointerdown", "[data-send], [data-reword]", (_, event) => event.preventDefault());
on("click", "[data-send]", (button) => {
  const order = JSON.parse(button.dataset.send ?? "{}");
  const words = button.previousElementSibling && chosenIn(button.previousElementSibling);
  sendFromKey({ ...order, text: words || order.text }, () => {
    one("span", button).textContent = "Sent";
    button.toggleAttribute("disabled", !words);
  });
});

/**
 * Opens over the key, which is still there afterwards.
 * @param {string} words
 */
function openTelling(words) {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("#menu"))?.close();
  const box = /** @type {HTMLTextAreaElement} */ (one("#telling textarea"));
  box.value = words;
  box.setSelectionRange(0, 0); // Or a long passage would open at its end, with a secret out of sight above.
  /** @type {HTMLDialogElement} */ (one("#telling")).showModal();
}

on("click", "[data-tell]", () => openTelling(""));
on("click", "[data-reword]", ({ parentElement: passage }) => {
  if (!passage) return;
  openTelling(chosenIn(one(".prose", passage)) || JSON.parse(one("[data-send]", passage).dataset.send ?? "{}").text);
});
on("submit", "#telling form", (form, event) => {
  event.preventDefault();
  const text = /** @type {HTMLTextAreaElement} */ (one("textarea", form)).value.replace(/\s+/g, " ").trim();
  // With no words, the order would tell the cue that is on offer.
  if (text) sendFromKey({ do: "tell", text }, () => form.closest("dialog")?.close());
});

on("click", "[data-amend]", (button) =>
  sendFromKey(JSON.parse(button.dataset.amend ?? "{}"), async () => {
    const [key, { scrollTop }] = [await fetched(shown.address), one("#key .key")];
    if (key) fill(key);
    one("#key .key").scrollTop = scrollTop;
  }),
);

on("input", "[data-filter]", (input) => {
  const wanted = /** @type {HTMLInputElement} */ (input).value.trim().toLowerCase();
  for (const room of all("#key li")) room.hidden = !room.textContent?.toLowerCase().includes(wanted);
  for (const part of all("#key section")) part.hidden = Boolean(wanted) && !part.querySelector("li:not([hidden])");
});

// The key tells how things stood before a change, so it goes with one, unless the change was made from it.
document.addEventListener("filled", () => {
  if (!sending && shown.token !== token()) dialog?.close();
});
