// The dialog that adds an entry to a setting, such as an action or an effect, or gives it another kind of roll.

import { openDialog } from "../dialogs.js";
import { all, complain, on, one, request, whileBusy } from "../page.js";
import { send, valueIn } from "../say.js";

/** @typedef {string | Spelled[] | { [key: string]: Spelled }} Spelled A value, with each of its ends already as TOML. */

const dialog = /** @type {HTMLDialogElement} */ (one("#new-entry"));
const nameField = () => /** @type {HTMLInputElement | null} */ (dialog.querySelector("#entry-name"));
/** @type {(name: string) => string} As the server compares keys. */
const tidy = (name) => name.trim().toLowerCase().replace(/[\s-]+/g, "_");

/** The key of what was last added, until the page has it. */
let added = "";

/** @type {(setting: string, kind?: string) => Promise<void>} */
async function ask(setting, kind = "") {
  const { title, html } = await request(`new-entry?${new URLSearchParams({ setting, kind })}`);
  const name = kind && nameField()?.value;
  one("h2", dialog).textContent = title;
  one(":scope > div", dialog).innerHTML = html;
  const field = nameField();
  if (name && field) field.value = name;
  if (dialog.open) one("#entry-kind", dialog).focus();
  else openDialog(dialog.id);
}

on("click", "[data-new]", (button) => ask(button.dataset.new ?? "").catch(complain));

on("change", "#entry-kind", (select) => {
  if (select instanceof HTMLSelectElement) ask(select.form?.dataset.for ?? "", select.value).catch(complain);
});

on("input", "#entry-name[data-taken]", (field) => {
  if (!(field instanceof HTMLInputElement)) return;
  const isTaken = JSON.parse(field.dataset.taken ?? "[]").includes(tidy(field.value));
  field.setCustomValidity(isTaken ? "There is already one of that name." : "");
});

/** @type {(value: Spelled) => string} */
function asToml(value) {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return `[${value.filter(Boolean).map(asToml).join(", ")}]`;
  return `{ ${Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)} = ${asToml(inner)}`).join(", ")} }`;
}

/** @type {(whole: Spelled | undefined, at: (string | number)[], value: string) => Spelled} */
function withValue(whole, [step, ...rest], value) {
  if (step === undefined) return value;
  const parts = /** @type {Record<string | number, Spelled>} */ (whole ?? (typeof step === "number" ? [] : {}));
  parts[step] = withValue(parts[step], rest, value);
  return parts;
}

/** @param {HTMLElement} form A field that is blank is left out. */
function entryIn(form) {
  const tag = JSON.parse(form.dataset.tag ?? "null");
  /** @type {Spelled | undefined} */
  let entry = tag ? { [tag[0]]: JSON.stringify(tag[1]) } : undefined;
  for (const field of all("[name]", form)) {
    if (field instanceof HTMLInputElement && !field.value.trim()) continue;
    entry = withValue(entry, JSON.parse(field.getAttribute("name") ?? "[]"), valueIn(field));
  }
  return entry ?? {};
}

on("submit", "#new-entry form", (form, event) => {
  event.preventDefault();
  whileBusy(form, async () => {
    const { setting, sentAs } = form.dataset;
    const [entry, name] = [entryIn(form), nameField()?.value.trim() ?? ""];
    const value = sentAs === "named" ? { [name]: entry } : sentAs === "list" ? [entry] : entry;
    added = tidy([setting, sentAs === "list" ? "1" : name].filter(Boolean).join("."));
    if (await send({ do: "change_rules", setting, value: asToml(value) })) dialog.close();
    else added = "";
    showAdded();
  });
});

/** Unfold all that it lies in. One that has only a name is unfolded too, to be filled in. */
function showAdded() {
  const entry = added && !dialog.open && all(".setting[data-key]").find(({ dataset }) => tidy(dataset.key ?? "") === added);
  if (!entry) return;
  added = "";
  const isBare = !dialog.querySelector("#entry-kind");
  let fold = (isBare ? entry : entry.parentElement)?.closest("details");
  for (; fold; fold = fold.parentElement?.closest("details")) fold.open = true;
  entry.scrollIntoView({ block: "nearest" });
  one("summary, input", entry)?.focus({ preventScroll: true });
}

document.addEventListener("drawn", showAdded);
