// Begins a crawl from the choices made, takes the files that are dropped, and sends what the lists' controls ask for.

import { chooseFolder, dropped } from "./folders.js";
import { fileJob, finish, folderJob, mapsJob, run, sorted } from "./importing.js";
import { all, complain, on, one, request, tell } from "./page.js";
import "./reports/links.js";

const form = one(".begin");
const { rules, party, table, rooms, seed, solo, stock, dice } = form.elements;
const chosenSeed = () => (seed.value ? seed.valueAsNumber : null);

/** Draw the page afresh with `added` and `dungeons` marked, and give the message. Choices and open folds are kept. */
function reload(added, { choices, dungeons = [], ...message }) {
  const chosen = { ...Object.fromEntries(new FormData(form)), ...choices };
  const unfolded = all("details[id][open]").map(({ id }) => id);
  const showingAll = Boolean(one("[data-all][hidden]"));
  if (choices?.party || choices?.table) unfolded.push("options");
  sessionStorage.setItem("left", JSON.stringify({ chosen, unfolded, showingAll, ...message }));
  const marked = [...added.map((name) => ["added", name]), ...dungeons.map((name) => ["dungeon", name])];
  history.replaceState(null, "", `?${new URLSearchParams(marked)}`);
  location.reload();
}

function choose(name, value) {
  const field = form.elements[name];
  if (field.type === "checkbox") field.checked = true;
  // A file that was chosen may have been removed since.
  else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
}

function showGame() {
  const chosen = one("[name=rules]:checked");
  one(".games .summary").textContent = chosen.dataset.summary;
  chosen.closest(".kept-rules")?.removeAttribute("hidden");
  one("#making [name=source]").value = chosen.value;
  // A crawl may also begin from the editor, which offers the game that was chosen here.
  localStorage.setItem("rules", chosen.value);
}

on("change", "[name=rules]", showGame);

on("click", "[data-all-rulesets]", (button) => {
  for (const kept of all(".kept-rules")) kept.hidden = false;
  button.hidden = true;
});

on("submit", "#making form", (filled, event) => {
  event.preventDefault();
  request("rulesets/new", Object.fromEntries(new FormData(filled))).then(({ name, url }) => {
    localStorage.setItem("rules", name);
    location.assign(url);
  }, complain);
});

// Going back to a page that the browser has held would not show a ruleset that was made or renamed since.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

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
  const onPaper = "paper" in place.dataset && !(solo.checked && place.dataset.library);
  const people = party.value || (onPaper ? "none" : "ready");
  form.ariaBusy = "true";
  try {
    localStorage.setItem("rules", rules.value);
    const begun = await request("api/crawls", {
      rules: rules.value,
      dungeon: place.value || null,
      library: place.dataset.library,
      party: people === "ready" ? null : people,
      table: table.value || null,
      rooms: rooms.valueAsNumber,
      seed: chosenSeed(),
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

/** Import each in turn, and give the names of the dungeons that were made. */
async function imported(jobs) {
  const names = [];
  for (const job of jobs) names.push(await run(job));
  finish();
  return names.filter(Boolean);
}

async function importOne(job) {
  const dungeons = await imported([job]);
  if (dungeons.length) reload([], { dungeons, read: dungeons[0] });
}

/** Adventures and maps go to the library of dungeons, and all else among the added files. */
async function take(files, folders = []) {
  const { jobs, pictures, others } = await sorted(files);
  const maps = pictures.length ? await mapsJob(pictures) : undefined;
  const dungeons = await imported([...folders.map(folderJob), ...jobs, maps].filter(Boolean));
  if (others.length || dungeons.length) await add(others, dungeons);
}

async function add(files, dungeons) {
  const added = new URLSearchParams(location.search).getAll("added");
  const choices = {};
  const notices = [];
  let asks;
  const send = async (file) => {
    const kept = await request(`api/files?${new URLSearchParams({ name: file.name })}`, file);
    added.push(kept.name);
    if (kept.replaced) notices.push(`The earlier ${kept.name} is in the bin.`);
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
  if (errors.length === files.length && !dungeons.length) return complain(new Error(errors.join("\n")));
  const text = [...notices, ...errors].join("\n");
  reload(added, { choices, asks, dungeons, read: dungeons.at(-1), text, trouble: errors.length > 0 });
}

on("change", "[type=file]", async (input) => {
  await take([...input.files]).catch(complain);
  input.value = "";
});
on("click", "[data-files]", () => one("[type=file]").click());
on("click", "[data-folder]", () => chooseFolder((folder) => take([], [folder]).catch(complain)));
addEventListener("dragover", (event) => {
  event.preventDefault();
  one(".drop").classList.add("over");
});
for (const type of ["dragleave", "drop"]) addEventListener(type, () => one(".drop").classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  dropped(event.dataTransfer)
    .then(({ files, folders }) => take(files, folders))
    .catch(complain);
});

on("submit", "#pasting form", (filled, event) => {
  event.preventDefault();
  const { text, title } = filled.elements;
  importOne(fileJob(new File([text.value], `${title.value.trim().replace(/[\\/]/g, " ") || "Pasted notes"}.txt`)));
});

on("submit", "form[data-pages]", ({ dataset, elements }, event) => {
  event.preventDefault();
  importOne({ title: dataset.title, url: dataset.pages, body: JSON.stringify({ pages: elements.pages.value }) });
});

on("click", "[data-edit]", ({ dataset }) => {
  const choice = { dungeon: dataset.edit || null, rooms: rooms.valueAsNumber, seed: chosenSeed() };
  request("dungeons/edit", choice).then(({ url }) => location.assign(url), complain);
});

on("click", "[data-all-dungeons]", (button) => {
  for (const card of all(".own")) card.hidden = false;
  button.hidden = true;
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
    const { name, dungeon, notice } = await request(dataset.post, { ...JSON.parse(dataset.message), ...fields });
    reload(name ? [name] : [], { dungeons: dungeon ? [dungeon] : [], text: notice });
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
const linked = new URLSearchParams(location.search).get("rules");
for (const [name, value] of Object.entries({ rules: linked ?? localStorage.getItem("rules"), ...left.chosen })) choose(name, value);
for (const details of all("details[id]")) details.open = left.unfolded?.includes(details.id) ?? false;
if (left.showingAll) one("[data-all]")?.click();
showGame();
showParty();
showTable();
all("[data-asks]").find(({ dataset }) => dataset.asks === left.asks)?.closest("dialog").showModal();
all("[data-dungeon]").find(({ dataset }) => dataset.dungeon === left.read)?.closest("dialog").showModal();
tell(left.text, { trouble: left.trouble });
if (linked === rules.value) {
  tell(`Now choose where to play ${one("[name=rules]:checked + b").textContent}.`);
  one(".places").scrollIntoView({ block: "nearest" });
}
(one(".added") ?? one(":is(.members, .chosen-table):not([hidden])"))?.scrollIntoView({ block: "nearest" });
