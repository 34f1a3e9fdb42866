// The recap's card, and the dialog of recaps and journals. Their words are fetched, so that no tap waits for them.

import { all, complain, on, one, request, requestQuietly, tell } from "./page.js";

const DISMISSED = `recap ${location.pathname}`;

/** The token of the crawl that the card's words are true to. */
let filledAt = "";

async function showCard() {
  const card = one(".recap-card");
  if (!card) return;
  if (sessionStorage.getItem(DISMISSED) === card.dataset.key) return card.remove();
  const words = one(".recap", card);
  const token = document.body.dataset.token ?? "";
  if (words.children.length && filledAt === token) return;
  filledAt = token;
  const answer = await requestQuietly("recap");
  if (answer && filledAt === token) words.innerHTML = answer.body;
}

on("click", "[data-dismiss-recap]", () => {
  const card = one(".recap-card");
  sessionStorage.setItem(DISMISSED, card.dataset.key ?? "");
  card.remove();
});

document.addEventListener("drawn", showCard);
showCard();

const dialog = /** @type {HTMLDialogElement} */ (one("#sessions"));
const choices = () => /** @type {HTMLSelectElement[]} */ (all("select", dialog));
const choice = (/** @type {string} */ name) => /** @type {HTMLSelectElement} */ (one(`[name=${name}]`, dialog));
let asking = new URLSearchParams();

async function fillDialog() {
  const query = new URLSearchParams(choices().flatMap(({ name, value }) => (value ? [[name, value]] : [])));
  asking = query;
  // Secrets must not be there to copy once the choice says that there are none.
  one(".recap", dialog).replaceChildren();
  const answer = await request(`recap?${query}`).catch(complain);
  if (!answer || asking !== query) return;
  choice("session").innerHTML = answer.sessions;
  one(".recap", dialog).innerHTML = answer.body;
}

/** What is copied may be passed on, so it starts without spoilers. Only the referee has this choice. */
function chooseSecrets() {
  if (choice("as")) choice("as").value = choice("form").value === "recap" ? "referee" : "player";
}

on("click", "[data-sessions]", (button) => {
  choice("session").replaceChildren();
  choice("form").value = button.dataset.sessions ?? "";
  chooseSecrets();
  for (const other of /** @type {HTMLDialogElement[]} */ (all("dialog[open]"))) other.close();
  dialog.showModal();
  fillDialog();
});

on("change", "#sessions select", (select) => {
  if (select === choice("form")) chooseSecrets();
  fillDialog();
});
on("click", "#sessions [data-close]", () => dialog.close());

// A page that is served over plain http has no navigator.clipboard, but may still copy what is selected.
on("click", "[data-copy]", (button) => {
  const text = /** @type {HTMLTextAreaElement} */ (button.nextElementSibling);
  text.focus();
  text.setSelectionRange(0, text.value.length);
  tell(document.execCommand("copy") ? "Copied." : "It is selected. Copy it as you would any text.");
});
