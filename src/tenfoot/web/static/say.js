// Turns buttons and forms into lines. A button's line is its data-say. A form's is that, then its fields.

import { all, complain, on, one, request, tell } from "./page.js";

// A second tap this soon is a slip, though the page may already have caught up with the first.
const DOUBLE_TAP = 400;

let last = { line: "", at: -Infinity };
let sending = Promise.resolve();

/** Whether the last line was taken, once that is known. */
export const lastSaid = () => sending;

/** Lines go one at a time and in order. Says whether this one was taken. */
export function say(line) {
  return (sending = sending.then(async () => {
    const { token } = document.body.dataset;
    document.body.ariaBusy = "true";
    try {
      const answer = await request("api/do", { line, token });
      if (document.body.dataset.token === token) document.body.dataset.token = answer.token;
      tell(answer.notice);
      document.dispatchEvent(new CustomEvent("said", { detail: answer }));
      return true;
    } catch (error) {
      complain(error);
      return false;
    } finally {
      document.body.ariaBusy = null;
    }
  }));
}

/** A key cannot slip onto a button that has just appeared, so a different key is taken at once. */
export function tap(line, event) {
  const deliberate = !event.isTrusted && line !== last.line;
  if (!deliberate && (event.timeStamp - last.at < DOUBLE_TAP || document.body.ariaBusy)) return;
  last = { line, at: event.timeStamp };
  say(line);
}

on("click", "button[data-say]", (button, event) => {
  if (!("stay" in button.dataset)) button.closest("dialog")?.close();
  const who = "personal" in button.dataset && document.body.dataset.who;
  tap(who ? `${who}: ${button.dataset.say}` : button.dataset.say, event);
});

const SPELLINGS = {
  truth: (field) => String(field.checked),
  ticks: (field) => JSON.stringify(all(":checked", field).map((box) => box.value)),
  text: (field) => JSON.stringify(field.value),
  list: (field) => JSON.stringify(field.value.split(",").map((word) => word.trim()).filter(Boolean)),
};

function words(field) {
  const { as, before = "", after = "" } = field.dataset;
  const value = as ? SPELLINGS[as](field) : field.type === "checkbox" && !field.checked ? "" : field.value.trim();
  return value && before + value + after;
}

on("submit", "form[data-say], form:has([data-verb])", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const opening = event.submitter?.dataset.verb ?? form.dataset.say;
  const line = [opening, ...all("[name]", form).map(words)].filter(Boolean).join(form.dataset.joint ?? " ");
  form.ariaBusy = "true";
  const taken = await say(line);
  form.ariaBusy = null;
  if (taken) form.closest("dialog")?.close();
  // What was refused stays to be mended, unless it would pass for the figure that it failed to replace.
  if (taken || form.matches("[data-at-once]:not(:has([placeholder], [spellcheck]))")) form.reset();
  else one("[data-wanted]", form)?.select();
});

on("change", "form[data-at-once]", (form) => form.requestSubmit());
on("focusin", ".figure input", (input) => input.select());
