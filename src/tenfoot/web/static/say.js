// Sends what buttons and forms ask for. A button's order is its data-order. A form's is that, filled in by its fields.

import { all, complain, on, one, request, tell } from "./page.js";

// A second tap this soon is a slip, though the page may already have caught up with the first.
const DOUBLE_TAP = 400;

let last = { order: "", at: -Infinity };
let sending = Promise.resolve();

/** Whether the last line was taken, once that is known. */
export const lastSaid = () => sending;

/** A typed line, which only the command line has. */
export const say = (line) => post("api/do", { line });

/** Orders that share one line. */
export const send = (...orders) => post("orders", { orders });

/** Lines go one at a time and in order. Says whether this one was taken. */
function post(address, message) {
  return (sending = sending.then(async () => {
    const { token } = document.body.dataset;
    document.body.ariaBusy = "true";
    try {
      const answer = await request(address, { ...message, token });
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
export function tap(order, event) {
  const deliberate = !event.isTrusted && JSON.stringify(order) !== last.order;
  if (!deliberate && (event.timeStamp - last.at < DOUBLE_TAP || document.body.ariaBusy)) return;
  last = { order: JSON.stringify(order), at: event.timeStamp };
  send(order);
}

export const orderOf = (control) => JSON.parse(control.dataset.order ?? "{}");

on("click", "button[data-order]", (button, event) => {
  if (!("stay" in button.dataset)) button.closest("dialog")?.close();
  const who = "personal" in button.dataset && document.body.dataset.who;
  tap(who ? { ...orderOf(button), who } : orderOf(button), event);
});

// The first four spell a setting's value as a rules file would.
const SPELLINGS = {
  truth: (field) => String(field.checked),
  ticks: (field) => JSON.stringify(all(":checked", field).map((box) => box.value)),
  text: (field) => JSON.stringify(field.value),
  list: (field) => JSON.stringify(field.value.split(",").map((word) => word.trim()).filter(Boolean)),
  time: ({ valueAsDate }) => [valueAsDate.getUTCHours(), valueAsDate.getUTCMinutes()],
  rank: (field) => `rank ${field.value}`,
};

function valueOf(field) {
  if (field.dataset.as) return SPELLINGS[field.dataset.as](field);
  return field.type === "checkbox" ? field.checked : field.value;
}

/** A field's name is its place in the order, such as span.turns. The button that was pressed may add its data-with. */
function filledIn(form, submitter) {
  const order = { ...orderOf(form), ...JSON.parse(submitter?.dataset.with ?? "{}") };
  for (const field of all("[name]", form)) {
    const path = field.name.split(".");
    const key = path.pop();
    const value = valueOf(field);
    if (value !== "") path.reduce((part, step) => (part[step] ??= {}), order)[key] = value;
  }
  return order;
}

const tasks = (form) =>
  all("select", form).filter(({ value }) => value).map(({ value, dataset: { who } }) => ({ ...JSON.parse(value), who }));

on("submit", "form[data-order], form[data-tasks]", async (form, event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const orders = "tasks" in form.dataset ? tasks(form) : [filledIn(form, event.submitter)];
  form.ariaBusy = "true";
  const taken = await send(...orders);
  form.ariaBusy = null;
  if (taken) form.closest("dialog")?.close();
  // What was refused stays to be mended, unless it would pass for the figure that it failed to replace.
  if (taken || form.matches("[data-at-once]:not(:has([placeholder], [spellcheck]))")) form.reset();
  else one("[data-wanted]", form)?.select();
});

on("change", "form[data-at-once]", (form) => form.requestSubmit());
on("focusin", ".figure input", (input) => input.select());
