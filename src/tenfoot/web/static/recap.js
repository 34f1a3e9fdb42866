// The recap's card, and the dialog of recaps and journals. Their words are fetched, so that no tap waits for them.

import { all, complain, on, one, request, tell } from "./page.js";

const DISMISSED = `recap ${location.pathname}`;
let filledAt;

async function showCard() {
  const card = one(".recap-card");
  if (!card) return;
  if (sessionStorage.getItem(DISMISSED) === card.dataset.key) return card.remove();
  const words = one(".recap", card);
  const { token } = document.body.dataset;
  if (words.children.length && filledAt === token) return;
  filledAt = token;
  const answer = await request("recap").catch(() => null);
  if (answer && filledAt === token) words.innerHTML = answer.body;
}

on("click", "[data-dismiss-recap]", (button) => {
  const card = button.closest(".recap-card");
  sessionStorage.setItem(DISMISSED, card.dataset.key);
  card.remove();
});

document.addEventListener("drawn", showCard);
showCard();

const dialog = one("#sessions");
let asking;

async function fillDialog() {
  const form = one("form", dialog);
  const query = new URLSearchParams([...new FormData(form)]);
  asking = query;
  one(".recap", dialog).replaceChildren(); // Secrets must not be there to copy once the choice says that there are none.
  const answer = await request(`recap?${query}`).catch(complain);
  if (!answer || asking !== query) return;
  form.elements.session.innerHTML = answer.sessions;
  one(".recap", dialog).innerHTML = answer.body;
}

// What is copied may be passed on, so it starts without spoilers.
function chooseSecrets({ elements }) {
  if (elements.as) elements.as.value = elements.form.value === "recap" ? "referee" : "player";
}

on("click", "[data-sessions]", (button) => {
  const form = one("form", dialog);
  form.elements.session.replaceChildren();
  form.elements.form.value = button.dataset.sessions;
  chooseSecrets(form);
  for (const other of all("dialog[open]")) other.close();
  dialog.showModal();
  fillDialog();
});

on("change", "#sessions select", (select) => {
  if (select.name === "form" && select.value === "chat") chooseSecrets(select.form);
  fillDialog();
});
on("click", "#sessions [data-close]", () => dialog.close());

// A page that is served over plain http has no navigator.clipboard, but may still copy what is selected.
on("click", "[data-copy]", (button) => {
  const text = one("textarea", button.parentElement);
  text.focus();
  text.setSelectionRange(0, text.value.length);
  tell(document.execCommand("copy") ? "Copied." : "It is selected. Copy it as you would any text.");
});
