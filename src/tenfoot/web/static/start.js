// Begins a crawl from the choices made, takes the files that are dropped, and sends what the lists' controls ask for.

import { all, complain, on, one, request, tell } from "./page.js";

const form = one(".begin");
const { rules, party, table, rooms, seed, solo, stock, dice } = form.elements;

/** Draw the page afresh with `added` marked. It keeps the choices and what is unfolded, and then gives the message. */
function reload(added, { choices, ...message }) {
  const chosen = { ...Object.fromEntries(new FormData(form)), ...choices };
  const unfolded = all("details[id][open]").map(({ id }) => id);
  const showingAll = Boolean(one("[data-all][hidden]"));
  if (choices?.party || choices?.table) unfolded.push("options");
  sessionStorage.setItem("left", JSON.stringify({ chosen, unfolded, showingAll, ...message }));
  history.replaceState(null, "", `?${new URLSearchParams(added.map((name) => ["added", name]))}`);
  location.reload();
}

function choose(name, value) {
  const field = form.elements[name];
  if (field.type === "checkbox") field.checked = true;
  // A file that was chosen may have been removed since.
  else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
}

function showParty() {
  for (const members of all("[data-party]")) members.hidden = members.dataset.party !== party.value;
}

party.addEventListener("change", showParty);

function showTable() {
  one(".chosen-table").hidden = !table.value;
  one(".chosen-table span").textContent = table.selectedOptions[0].text;
}

table.addEventListener("change", showTable);

on("click", ".chosen-table button", async () => {
  const { showAdded } = await import("./paste.js"); // Few visits need it, so the page does not wait for it.
  await showAdded(table.value, useTable);
  one("#preview").showModal();
});

function useTable(source) {
  if (source === table.value) one("#preview").close();
  else reload([source.split("#")[0]], { choices: { table: source } });
}

on("click", "[data-reading]", ({ dataset }) => {
  party.value = dataset.reading;
  showParty();
});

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
      display_name: form.elements.display_name.value,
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
  const added = new URLSearchParams(location.search).getAll("added");
  const choices = {};
  const notices = [];
  let asks;
  const send = async (file) => {
    const kept = await request(`api/files?${new URLSearchParams({ name: file.name })}`, file);
    added.push(kept.name);
    if (kept.kind === "bestiary") notices.push(`The library now has ${kept.summary} from ${kept.title}.`);
    if (kept.kind === "party" && kept.parts.length) asks = kept.name;
    else if (["rules", "party", "table"].includes(kept.kind)) choices[kept.kind] = kept.parts[0]?.[0] ?? kept.name;
  };
  tell("Reading…");
  const failed = [];
  for (const file of files) await send(file).catch(() => failed.push(file));
  // One file may name another that came after it.
  const errors = [];
  for (const file of failed) await send(file).catch((error) => errors.push(error.message));
  if (failed.length === files.length && errors.length) return complain(new Error(errors.join("\n")));
  reload(added, { choices, asks, text: [...notices, ...errors].join("\n"), trouble: errors.length > 0 });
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
  button.hidden = true;
});

on("click", "[data-open]", (button) => one(`#${button.dataset.open}`).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());

async function post({ dataset }, fields) {
  if (document.body.ariaBusy) return;
  document.body.ariaBusy = "true";
  try {
    const { name, notice } = await request(dataset.post, { ...JSON.parse(dataset.message), ...fields });
    reload(name ? [name] : [], { text: notice });
  } catch (error) {
    document.body.ariaBusy = null;
    complain(error);
  }
}

on("click", "button[data-post]", (button) => post(button));
on("submit", "form[data-post]", (filled, event) => {
  event.preventDefault();
  post(filled, Object.fromEntries(new FormData(filled)));
});

const left = JSON.parse(sessionStorage.getItem("left") ?? "{}");
sessionStorage.removeItem("left");
for (const [name, value] of Object.entries({ rules: localStorage.getItem("rules"), ...left.chosen })) choose(name, value);
for (const details of all("details[id]")) details.open = left.unfolded?.includes(details.id) ?? false;
if (left.showingAll) one("[data-all]")?.click();
showParty();
showTable();
all("[data-asks]").find(({ dataset }) => dataset.asks === left.asks)?.closest("dialog").showModal();
tell(left.text, { trouble: left.trouble });
(one(".added") ?? one(":is(.members, .chosen-table):not([hidden])"))?.scrollIntoView({ block: "nearest" });
