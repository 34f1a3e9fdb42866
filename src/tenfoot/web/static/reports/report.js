// Asks for a dungeon's report, and redraws it as its figures sharpen.

import "../dialogs.js";
import { morph } from "../morph.js";
import { on, one, request } from "../page.js";

const EAGER = 40;
const PAUSE = 300;
const page = document.body.dataset;
const asked = JSON.parse(page.asked ?? "{}");

/**
 * The map's layers stay as the reader has set them, since a redraw changes only attributes.
 * @param {{ answers?: string, pictures?: string, kept?: string }} news
 */
function show({ answers, pictures, kept }) {
  if (kept) morph(one("#report"), kept);
  if (pictures) morph(one(".pictures"), pictures);
  if (answers) morph(one("main"), answers);
  if (one("h1")) document.title = `${one("h1").textContent} · Report · Tenfoot`;
}

async function follow() {
  if (!page.name) {
    page.name = (await request("start", asked)).name;
    history.replaceState(null, "", page.name);
    one("#save").setAttribute("href", `${page.name}/file`);
  }
  for (let seen = 0; ; ) {
    const drawn = one(".pictures svg") ? "&drawn" : "";
    const news = await request(`${page.name}/so-far?seen=${seen}${drawn}`);
    show(news);
    if (!news.running) return news.kept ? "kept" : "failed";
    if (news.done) one("[role=status]").textContent = `Sharpening: ${news.done} of ${news.runs} delves`;
    seen = news.updates;
    await new Promise((resolve) => setTimeout(resolve, drawn ? PAUSE : EAGER));
  }
}

/** @param {Error} error */
function complain(error) {
  one("#trouble").textContent = error.cause ? error.message : "Tenfoot did not answer. Once it is running, run this again.";
  one("#trouble").hidden = false;
  return "failed";
}

on("click", "#stop", (/** @type {HTMLButtonElement} */ button) => {
  if (!page.name) return;
  // The delves that are under way are finished first, which in a large dungeon takes some seconds.
  button.disabled = true;
  button.textContent = "Stopping…";
  request(`${page.name}/stop`, {}).catch(complain);
});

on("submit", "#again form", (/** @type {HTMLFormElement} */ form, event) => {
  event.preventDefault();
  const choices = { ...asked, until_sure: false, ...Object.fromEntries(new FormData(form)) };
  location.assign(`new?${new URLSearchParams(choices)}`);
});

async function offerGames() {
  /** @type {{ name: string, title: string }[]} */
  const games = await request("rulesets");
  one("#again select").append(...games.map(({ name, title }) => new Option(title, name, false, name === asked.rules)));
}

if (page.state === "running") page.state = await follow().catch(complain);
await offerGames().catch(complain);
