// The dialog for choosing a picture: a file, a page of a PDF, or the one that another level has.

import { on, one, tell } from "../../page.js";
import { upload } from "../../uploading.js";
import { sheet } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Picture} Picture
 * @typedef {{ name: string, width?: number, height?: number, pages?: number, notices?: string[] }} Read A picture, or else a PDF.
 */

const dialog = /** @type {HTMLDialogElement} */ (one("#choose-picture"));
const bar = /** @type {HTMLProgressElement} */ (one("progress", dialog));
const input = /** @type {HTMLInputElement} */ (one("[type=file]", dialog));
const [status, failure, pages, others] = ["[role=status]", "[role=alert]", "[data-pages]", "[data-others]"].map((part) => one(part, dialog));

/** @type {(picture?: Picture) => void} */
let answer = () => {};
let reading = new AbortController();

/**
 * Gives nothing if the user closes the dialog.
 * @param {string} title
 * @param {{ file?: File, removable?: boolean }} options `file` is one that has been dropped.
 * @returns {Promise<Picture | undefined>}
 */
export function choosePicture(title, { file, removable = false } = {}) {
  answer();
  one("h2", dialog).textContent = title;
  one("[data-remove-picture]", dialog).hidden = !removable;
  bar.hidden = status.hidden = failure.hidden = true;
  pages.replaceChildren();
  others.replaceChildren(
    ...sheet.levels.flatMap(({ number, picture }) => {
      if (!picture || number === sheet.level) return [];
      const { file, width, height, turn, feet } = picture;
      return [choice(`pictures/${encodeURIComponent(file)}`, `As level ${number}`, () => finish({ file, width, height, turn, feet }))];
    }),
  );
  if (!dialog.open) dialog.showModal();
  if (file) sendFile(file);
  else read("pdfs", "");
  return new Promise((resolve) => (answer = resolve));
}

/** @param {Picture} picture */
function finish(picture) {
  answer(picture);
  dialog.close();
}

/** @type {(src: string, words: string, chosen: () => void) => HTMLElement} */
function choice(src, words, chosen) {
  const button = Object.assign(document.createElement("button"), { type: "button", onclick: chosen });
  button.append(Object.assign(new Image(), { loading: "lazy", alt: "", src }), words);
  return button;
}

/** @type {(file: File) => Promise<void>} */
export const sendFile = (file) => read(`pictures?${new URLSearchParams({ name: file.name })}`, file);

/** @type {(url: string, body: Blob | string) => Promise<void>} */
async function read(url, body) {
  reading.abort();
  reading = new AbortController();
  const { signal } = reading;
  failure.hidden = true;
  report({ doing: "Reading", done: 0, total: 0 });
  try {
    /** @type {Read} */
    const { name, width, height, pages: count = 0, notices = [] } = await upload(url, body, report, signal);
    if (width && height) finish({ file: name, width, height });
    else pages.replaceChildren(...Array.from({ length: count }, (_, at) => pageOf(name, at + 1)));
    if (notices.length) tell(notices.join(" "), { briefly: false });
  } catch (error) {
    if (signal.aborted) return;
    failure.textContent = /** @type {Error} */ (error).message;
    failure.hidden = false;
  }
  bar.hidden = status.hidden = true;
}

/** @type {(pdf: string, number: number) => HTMLElement} */
const pageOf = (pdf, number) => choice(`pdfs/${pdf}?page=${number}`, `Page ${number}`, () => read(`pdfs/${pdf}?page=${number}`, ""));

/** @param {import("../../uploading.js").Progress} progress */
function report({ doing, done, total }) {
  bar.hidden = status.hidden = false;
  status.textContent = `${doing}…`;
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

input.addEventListener("change", () => {
  const [file] = input.files ?? [];
  input.value = "";
  if (file) sendFile(file);
});
on("click", "[data-choose-file]", () => input.click());
dialog.addEventListener("close", () => {
  if (dialog.open) return; // It has been opened again since.
  reading.abort();
  answer();
});
