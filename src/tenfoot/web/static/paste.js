// Shows how a pasted table was read, as it is typed.

import { complain, on, one, request } from "./page.js";
import { send } from "./say.js";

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

on("submit", "#paste form", async (form, event) => {
  event.preventDefault();
  const address = `${document.body.dataset.home}api/files?${new URLSearchParams({ name: table.name })}`;
  const kept = await request(address, table).catch(complain);
  if (!kept) return;
  const [order, source] = [JSON.parse(form.elements.use.value), `${kept.name}#${form.dataset.nth}`];
  if (await send(order.setting ? { ...order, value: JSON.stringify(source) } : { ...order, source })) dialog.close();
});
