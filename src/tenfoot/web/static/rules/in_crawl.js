// What only a crawl's rules page has: keeping its rules, and using others in their place.

import { complain, on, one, request, tell, whileBusy } from "../page.js";
import { send } from "../say.js";

const { home } = document.body.dataset;
const keeping = /** @type {HTMLFormElement} */ (one("#keeping form"));
const title = /** @type {HTMLInputElement} */ (one("[name=title]", keeping));
const others = /** @type {HTMLDialogElement} */ (one("#other-rules"));

/** @param {string} words What is said of a ruleset that has the name already. With none, it is not offered. */
function offerUpdate(words) {
  one(".namesake p", keeping).textContent = words;
  one(".namesake", keeping).hidden = !words;
}

/** @param {boolean} update */
const keep = (update) =>
  whileBusy(keeping, async () => {
    offerUpdate("");
    try {
      const { notice } = await request("keep", { title: title.value, update });
      keeping.closest("dialog")?.close();
      tell(notice);
    } catch (error) {
      const { message, cause } = /** @type {Error & { cause?: { code?: string } }} */ (error);
      if (cause?.code !== "name_taken") throw error;
      offerUpdate(message);
    }
  });

keeping.addEventListener("submit", (event) => {
  event.preventDefault();
  keep(false);
});
on("click", "[data-update]", () => keep(true));
title.addEventListener("input", () => {
  offerUpdate("");
  one("[download]", keeping).setAttribute("href", `file?${new URLSearchParams({ title: title.value })}`);
});

on("click", "[data-open=other-rules]", async () => {
  const select = /** @type {HTMLSelectElement} */ (one("select", others));
  /** @type {{ name: string, title: string }[]} */
  const found = await request(`${home}reports/rulesets`).catch((error) => complain(error) ?? []);
  const chosen = select.value; // From the earlier list, while this one was on its way.
  select.replaceChildren(new Option("Choose one", ""), ...found.map((rules) => new Option(rules.title, rules.name, false, rules.name === chosen)));
});

/** @param {File} file */
async function use(file) {
  const added = await request(`${home}api/files?${new URLSearchParams({ name: file.name })}`, file);
  if (added.kind !== "rules") throw new Error(`${file.name} is not a rules file, so the rules are as they were. It is on the start page.`);
  if (!(await send({ do: "change_rules", source: added.name }))) return;
  others.close();
  tell(`This crawl now plays by ${added.title}.${added.replaced ? ` The earlier ${added.name} is in the bin.` : ""}`);
}

/** @param {File[]} files */
const take = ([file, another]) => (another ? tell("Give one rules file at a time.", { trouble: true }) : file && use(file).catch(complain));

const chooser = /** @type {HTMLInputElement} */ (one("[type=file]", others));
on("click", "[data-choose-file]", () => chooser.click());
chooser.addEventListener("change", async () => {
  await take([...(chooser.files ?? [])]);
  chooser.value = "";
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  take([...event.dataTransfer.files]);
});
