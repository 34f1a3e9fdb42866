// Opens and shuts a screen's dialogs.

import { on, one } from "./page.js";

/** @param {string} id */
export function openDialog(id) {
  /** @type {HTMLDialogElement | null} */ (one("dialog[open]"))?.close();
  /** @type {HTMLDialogElement} */ (one(`#${id}`)).showModal();
}

on("click", "[data-open]", (button) => openDialog(button.dataset.open ?? ""));
on("click", "[data-close]", (button) => button.closest("dialog")?.close());

on("pointerdown", "dialog", (dialog, { target, x, y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.closest("dialog")?.close();
});
