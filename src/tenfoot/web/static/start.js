// Begins a crawl from the choices made, and takes the files that are dropped.

import { all, complain, on, one, request, tell } from "./page.js";

const form = one(".begin");
const { rules, party, table, rooms, seed, solo, stock, dice } = form.elements;

if (!one("[data-added]")) rules.value = localStorage.getItem("rules") ?? rules.value;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const place = event.submitter;
  const people = party.value || ("paper" in place.dataset ? "none" : "ready");
  form.ariaBusy = "true";
  localStorage.setItem("rules", rules.value);
  try {
    const begun = await request("api/crawls", {
      rules: rules.value,
      dungeon: place.value || null,
      party: people === "ready" ? null : people,
      table: table.value || null,
      rooms: rooms.valueAsNumber,
      seed: seed.value ? seed.valueAsNumber : null,
      solo: solo.checked || "solo" in place.dataset,
      stock: stock.checked,
      dice: dice.value,
    });
    location.assign(begun.url);
  } catch (error) {
    complain(error);
  }
  form.ariaBusy = null;
});

// Enter in a field would otherwise begin a crawl in whichever place is listed first.
on("keydown", ".begin input:not([type=file])", (_, event) => event.key === "Enter" && event.preventDefault());

async function add(files) {
  const added = new URLSearchParams(location.search);
  const send = async (file) => {
    const kept = await request(`api/files?${new URLSearchParams({ name: file.name })}`, file);
    added.append("added", kept.name);
  };
  tell("Reading…");
  const failed = [];
  for (const file of files) await send(file).catch(() => failed.push(file));
  // One file may name another that came after it.
  const errors = [];
  for (const file of failed) await send(file).catch((error) => errors.push(error.message));
  if (failed.length === files.length && errors.length) return complain(new Error(errors.join("\n")));
  sessionStorage.setItem("errors", errors.join("\n"));
  localStorage.setItem("rules", rules.value);
  location.search = added;
}

on("change", "[type=file]", (input) => add([...input.files]).then(() => (input.value = "")));
addEventListener("dragover", (event) => {
  event.preventDefault();
  one(".drop").classList.add("over");
});
for (const type of ["dragleave", "drop"]) addEventListener(type, () => one(".drop").classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length) add([...event.dataTransfer.files]);
});

on("click", "[data-all]", (button) => {
  for (const saved of all(".saved li")) saved.hidden = false;
  button.remove();
});

tell(sessionStorage.getItem("errors"), { trouble: true });
sessionStorage.removeItem("errors");
one(".added")?.scrollIntoView({ block: "nearest" });
