// Brings files into play: a pasted table, which is shown as it is typed, and the sheets of newcomers.

import { complain, on, one, request } from "./page.js";
import { orderOf, send } from "./say.js";

const PAUSE = 250;
const dialog = one("#paste");
let waiting;
let table;

async function read(file) {
  table = file;
  const readings = one(".readings", dialog);
  try {
    const { html } = file.size ? await request(`tables?${new URLSearchParams({ name: file.name })}`, file) : { html: "" };
    if (table === file) readings.innerHTML = html;
  } catch (error) {
    if (table !== file) return;
    readings.replaceChildren(Object.assign(document.createElement("p"), { className: "callout danger", textContent: error.message }));
  }
}

on("input", "#paste textarea", (area) => {
  clearTimeout(waiting);
  // The BOM marks it as UTF-8, so that the server need not guess.
  waiting = setTimeout(() => read(new File([area.value && `\ufeff${area.value}`], "pasted.txt")), PAUSE);
});

on("change", "#paste [type=file]", (input) => input.files.length && read(input.files[0]));

const keep = (file) =>
  request(`${document.body.dataset.home}api/files?${new URLSearchParams({ name: file.name })}`, file).catch(complain);

async function use(form) {
  const kept = await keep(table);
  if (!kept) return;
  const [order, source] = [JSON.parse(form.elements.use.value), `${kept.name}#${form.dataset.nth}`];
  if (await send(order.setting ? { ...order, value: JSON.stringify(source) } : { ...order, source })) dialog.close();
}

on("submit", "#paste form", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await use(form);
  form.ariaBusy = null;
});

on("change", "[type=file][data-order]", async (input) => {
  const kept = input.files.length && (await keep(input.files[0]));
  input.value = "";
  if (kept && (await send({ ...orderOf(input), source: kept.name }))) input.closest("dialog").close();
});
