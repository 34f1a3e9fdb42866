// Brings files into play: a table, which is shown as it was read and can be corrected, the sheets of newcomers,
// bestiaries and price lists.

import { all, complain, on, one, request, tell, whileBusy } from "./page.js";
import { newQueue } from "./queue.js";
import { orderOf, send } from "./say.js";

const PAUSE = 250;
const dialog = one("#paste");
const address = (path, query) => `${document.body.dataset.home ?? ""}${path}?${new URLSearchParams(query)}`;
let waiting;
let newest;
/** What "Use this table" does with a table, given as FILE#NUMBER. The start page has its own use. */
let use = useInPlay;
/** Where the table is to serve, if the button that opened the dialog says so. */
let wanted = "";

/** The file of each table that is shown, and its number there. An empty file stands for an added one of its name. */
const sources = new WeakMap();

/** Show the tables of a file, as the server's answer draws them. */
async function show(file, answer) {
  newest = file;
  const readings = one(".readings");
  try {
    const { html } = await answer;
    if (newest !== file) return;
    readings.innerHTML = html;
    for (const reading of all(".reading")) sources.set(reading, { file, nth: reading.dataset.nth });
    chooseUse();
  } catch (error) {
    if (newest !== file) return;
    readings.replaceChildren(Object.assign(document.createElement("p"), { className: "callout danger", textContent: error.message }));
  }
}

function chooseUse() {
  for (const select of all(".using select[name=use]")) {
    const fitting = wanted && [...select.options].find(({ value }) => JSON.parse(value).place === wanted);
    select.selectedIndex = fitting ? fitting.index : 0;
  }
}

on("click", "[data-open=paste]", (button) => {
  wanted = button.dataset.place;
  chooseUse();
});

const read = (file) => show(file, file.size ? request(`tables?${new URLSearchParams({ name: file.name })}`, file) : { html: "" });

/** Show an added table, given as FILE#NUMBER. */
export function showAdded(source, itsUse) {
  use = itsUse;
  const [name, nth] = source.split("#");
  return show(new File([], name), request(address("added/table", { name, nth })));
}

on("input", "#paste textarea", (area) => {
  clearTimeout(waiting);
  // The BOM marks it as UTF-8, so that the server need not guess.
  waiting = setTimeout(() => read(new File([area.value && `\ufeff${area.value}`], "pasted.txt")), PAUSE);
});

on("change", "#paste [type=file]", (input) => input.files.length && read(input.files[0]));

function addGroup(form, [number, monster] = ["", ""]) {
  const group = one(".group", one(".readings template").content).cloneNode(true);
  one("[name=number]", group).value = number;
  one("[name=monster]", group).value = monster;
  one("[role=alert]", form).before(group);
  return one("input", group);
}

on("click", ".read-as", (button) => {
  const open = one(".correcting", button.parentElement);
  button.ariaExpanded = String(!open);
  if (open) return open.remove();
  const form = one(".readings template").content.firstElementChild.cloneNode(true);
  const met = JSON.parse(button.dataset.met);
  one(".group", form).remove();
  for (const group of met.length ? met : [undefined]) addGroup(form, group);
  button.after(form);
  one("input", form).focus();
  form.scrollIntoView({ block: "nearest" });
});

on("input", ".correcting", (form) => form.classList.add("changed"));
on("click", "[data-another]", (button) => addGroup(button.form).focus());
on("click", "[data-nobody]", (button) => correct(button.form, []));
on("submit", ".correcting", (form, event) => {
  event.preventDefault();
  correct(form);
});

const inTurn = newQueue();

/** Corrections go one at a time, since each builds on the file that the last one made. Says whether it was taken. */
function correct(form, fields = [...new FormData(form)]) {
  return inTurn(async (signal) => {
    if (!form.isConnected) return true;
    const [row, reading] = [form.parentElement, form.closest(".reading")];
    const { file, nth } = sources.get(reading);
    try {
      const query = [...Object.entries({ name: file.name, nth, row: row.dataset.row }), ...fields];
      const { name, text, html } = await request(address("tables/correct", query), file, signal);
      sources.set(reading, { file: new File([`\ufeff${text}`], name), nth: 1 });
      form.remove();
      one(".read-as", row).outerHTML = html;
      one(".read-as", row).focus();
      return true;
    } catch (error) {
      Object.assign(one("[role=alert]", form), { hidden: false, textContent: error.message });
      form.scrollIntoView({ block: "nearest" });
      return false;
    }
  });
}

/** Pasted and corrected tables get their names from us, so one is no new version of the last of that name. */
const isMadeHere = (file) => file.name === "pasted.txt" || file.name.endsWith("-corrected.toml");

const keep = (file, more = {}) => request(address("api/files", { name: file.name, ...more }), file).catch(complain);

// Any row that has been changed and is still open is saved first.
on("submit", ".reading .using", (form, event) => {
  event.preventDefault();
  whileBusy(form, async () => {
    const reading = form.closest(".reading");
    const taken = await Promise.all(all(".correcting.changed", reading).map((open) => correct(open)));
    const { file, nth } = sources.get(reading);
    const kept = taken.every(Boolean) && (file.size ? await keep(file, { beside: isMadeHere(file) }) : file);
    if (kept) await use(`${kept.name}#${nth}`, form);
  });
});

async function useInPlay(source, form) {
  const order = JSON.parse(form.elements.use.value);
  if (await send(order.setting ? { ...order, value: JSON.stringify(source) } : { ...order, source })) dialog.close();
}

on("change", "[type=file][data-order]", async (input) => {
  const { bestiary } = input.dataset;
  const kept = input.files.length && (await keep(input.files[0], bestiary && { bestiary }));
  input.value = "";
  if (kept && (await send({ ...orderOf(input), source: kept.name }))) input.closest("dialog").close();
});

on("change", "[type=file][data-prices]", async (input) => {
  const [file] = input.files;
  const answer = file && (await request(`prices?${new URLSearchParams({ name: file.name })}`, file).catch(complain));
  input.value = "";
  if (answer) tell(answer.entries.map(({ text }) => text).join("\n"));
});
