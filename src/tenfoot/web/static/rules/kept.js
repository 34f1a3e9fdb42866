// What only a kept ruleset's page has: its text, and copying or removing it.

import { connect, hangUp } from "../live.js";
import { complain, on, one, request, tell } from "../page.js";

const { name, home } = document.body.dataset;
const form = /** @type {HTMLFormElement} */ (one("#as-text form"));
const text = /** @type {HTMLTextAreaElement} */ (one("textarea", form));
const problem = one(".callout", form);

/** The token of the text that the edits began from. If the file has changed since, they must not replace it. */
let editing = "";

/** @param {string} mistakes */
function showProblem(mistakes) {
  problem.textContent = mistakes;
  problem.hidden = !mistakes;
}

function numberLines() {
  const lines = text.value.split("\n").length;
  text.rows = Math.max(lines + 1, 8);
  one("pre", form).textContent = Array.from({ length: lines }, (_, at) => at + 1).join("\n");
}

function showSaved() {
  editing = "";
  text.value = text.defaultValue;
  showProblem(text.dataset.problem ?? "");
  numberLines();
}

text.addEventListener("input", () => {
  editing ||= text.dataset.token ?? "";
  numberLines();
});
form.addEventListener("reset", showSaved);
document.addEventListener("drawn", () => (editing ? numberLines() : showSaved()));
addEventListener("beforeunload", (event) => editing && event.preventDefault());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await request("text", { text: text.value, token: editing || text.dataset.token });
  } catch (error) {
    const { message, cause } = /** @type {Error & { cause?: { code?: string } }} */ (error);
    const stale = "The file has changed since you began these edits, so they were not saved. Copy what you need of them, and then discard them to see it.";
    showProblem(cause?.code === "stale" ? stale : message);
    return problem.scrollIntoView({ block: "nearest" });
  }
  editing = "";
  form.closest("dialog")?.close();
  showProblem("");
  tell("It has no mistakes, and is saved.");
});

on("click", "[data-copy]", () => request(`${home}rulesets/copy`, { name }).then(({ url }) => location.assign(url), complain));

on("click", "[data-remove]", async () => {
  hangUp(); // Or else the page would reload itself, on finding that its file has gone.
  try {
    const { notice } = await request(`${home}added/move`, { name, to: "bin" });
    sessionStorage.setItem("left", JSON.stringify({ text: notice }));
    location.assign(home ?? "");
  } catch (error) {
    connect();
    complain(error);
  }
});

showSaved();
