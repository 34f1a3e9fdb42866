// Sends what is asked about seats and declarations, which are no orders. A control's data-post is the address.

import { complain, on, request, tell } from "./page.js";
import { DOUBLE_TAP, post } from "./say.js";

/** @param {HTMLElement} control */
const bodyOf = (control) => JSON.parse(control.dataset.body ?? "{}");

let tapped = -Infinity;

on("click", "button[data-post]", (button, event) => {
  const address = button.dataset.post ?? "";
  // These buttons change or move as soon as they are tapped, so a second tap would land on another.
  if (event.timeStamp - tapped < DOUBLE_TAP) return;
  tapped = event.timeStamp;
  if ("plays" in button.dataset) post(address, bodyOf(button));
  else request(address, bodyOf(button)).then(() => tell(""), complain);
});

on("submit", "form[data-post]", async (form, event) => {
  event.preventDefault();
  if (!(form instanceof HTMLFormElement)) return;
  const body = { ...bodyOf(form), ...Object.fromEntries(new FormData(form)) };
  const address = /** @type {SubmitEvent} */ (event).submitter?.getAttribute("formaction") ?? form.dataset.post ?? "";
  await request(address, body).then(({ notice }) => {
    form.reset();
    tell(notice ?? "");
  }, complain);
});
