// Reads a form's controls as the keys of a part. What cannot be read is passed on as typed, for the server to refuse.

import { all } from "../page.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** @type {(control: Control) => string} What it holds. */
export const heldIn = (control) => (control instanceof HTMLInputElement && control.type === "checkbox" ? String(control.checked) : control.value);

/** @param {Control} control What the server gave it. */
export function savedIn(control) {
  if (control instanceof HTMLSelectElement) return ([...control.options].find((one) => one.defaultSelected) ?? control.options[0]).value;
  return control.type === "checkbox" ? String(control.hasAttribute("checked")) : control.defaultValue;
}

/**
 * @param {Control} control
 * @param {string} value
 */
export function put(control, value) {
  if (heldIn(control) === value) return;
  if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = value === "true";
  else control.value = value;
}

/**
 * @param {Control} control
 * @returns {Record<string, unknown>}
 */
export function keysIn(control) {
  return control.dataset.control === "choice" ? JSON.parse(control.value) : { [control.name]: valueIn(control) };
}

/** @param {Control} control */
function valueIn(control) {
  const typed = control.value.trim();
  switch (control.dataset.control) {
    case "tick":
      return heldIn(control) === "true";
    case "ticks":
      return all(":checked", control.closest("fieldset") ?? control).map((tick) => tick.getAttribute("value"));
    case "number":
      return withoutThousands(typed) || null;
    case "numbers":
      return typed ? typed.split(/[\s,;x×]+/).filter(Boolean) : null;
    case "lines":
      return typed.split("\n").filter((line) => line.trim());
    case "figures":
      return Object.fromEntries(figuresIn(typed));
    case "pairs":
      return figuresIn(typed);
    default:
      return typed || ("hasDefault" in control.dataset ? null : "");
  }
}

/** @type {(typed: string) => string} */
const withoutThousands = (typed) => typed.replace(/(\d),(?=\d{3}(?!\d))/g, "$1");

/** @param {string} typed Such as "hp 9, ac 13", or "3 torch". */
function figuresIn(typed) {
  const figures = withoutThousands(typed).split(/[,;]/);
  return figures.filter((figure) => figure.trim()).map((figure) => {
    const words = figure.trim().split(/[\s:=]+/);
    const number = /^[-+]?\d/.test(words[0]) ? words.shift() : words.length > 1 ? words.pop() : "";
    return [words.join(" "), number];
  });
}
