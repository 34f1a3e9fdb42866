// Sends what buttons and forms ask for. A button's order is its data-order. A form's is that, filled in by its fields.

import { unsettled } from "./morph.js";
import { all, complain, on, one, request, tell, Unanswered, whileBusy } from "./page.js";
import { newQueue } from "./queue.js";

// A second tap this soon is a slip, though the page may already have caught up with the first.
export const DOUBLE_TAP = 400;

let last = { order: "", at: -Infinity };
const inTurn = newQueue();
let sending = Promise.resolve();

/** Whether the last line was taken, once that is known. */
export const lastSaid = () => sending;

/** A typed line, which only the command line has. */
export const say = (line) => post("api/do", { line });

/** Orders that share one line. */
export const send = (...orders) => post("orders", { orders });

// An answer may come before the page is drawn, so a late drawing can bring a token that an answer has replaced.
const replaced = new Set();
let newest;

function adopt(sent, answered) {
  const { dataset } = document.body;
  if (dataset.token !== sent || sent === answered) return;
  replaced.add(sent).delete(answered);
  dataset.token = newest = answered;
}

document.addEventListener("drawn", ({ detail: { token } }) => {
  if (replaced.has(token)) document.body.dataset.token = newest;
  else if (token) replaced.clear();
  settle();
});

// The token that went with a line which got no answer. The next drawing shows what became of the line.
let unansweredAt;

document.addEventListener("drawn", ({ detail: { token } }) => {
  if (!unansweredAt || !token) return;
  const outcome = token === unansweredAt ? "Your last tap changed nothing, so try it again." : "The story shows what was done.";
  unansweredAt = undefined;
  tell(`Back in touch. ${outcome}`);
});

// As a listener, so that a fault in showing it cannot pass for a refusal of the line.
document.addEventListener("said", ({ detail }) => tell(detail.notice));

/** Once the page has caught up, a form shows the figure that the crawl holds. */
function settle() {
  for (const [form, { answered }] of replaced.size ? [] : unsettled) {
    if (!answered) continue;
    unsettled.delete(form);
    form.reset();
  }
}

/** Lines go one at a time and in order. Says whether this one was taken. */
export function post(address, message) {
  return (sending = inTurn(async (signal) => {
    const { token } = document.body.dataset;
    document.body.ariaBusy = "true";
    unansweredAt = undefined;
    try {
      const answer = await request(address, { ...message, token }, signal);
      adopt(token, answer.token);
      document.dispatchEvent(new CustomEvent("said", { detail: answer }));
      return true;
    } catch (error) {
      complain(error);
      if (error instanceof Unanswered) {
        unansweredAt = token;
        document.dispatchEvent(new CustomEvent("unanswered"));
      }
      return false;
    } finally {
      document.body.ariaBusy = null;
    }
  }));
}

/** Take the next moment's tap for a slip, since something has just appeared under the finger. */
export const guard = () => (last = { order: "", at: performance.now() });

/** A key cannot slip onto a button that has just appeared, and each tap on one that `repeats` is meant. */
export function tap(order, event, { repeats = false, dialog = null } = {}) {
  const deliberate = repeats || (!event.isTrusted && JSON.stringify(order) !== last.order);
  if (!deliberate && (event.timeStamp - last.at < DOUBLE_TAP || document.body.ariaBusy)) {
    return event.target.closest("button")?.animate({ opacity: [0.3, 1] }, DOUBLE_TAP);
  }
  last = { order: JSON.stringify(order), at: event.timeStamp };
  dialog?.close();
  send(order);
}

export const orderOf = (control) => JSON.parse(control.dataset.order ?? "{}");

on("click", "button[data-order]", (button, event) => {
  const { personal, repeats, stay } = button.dataset;
  const who = personal !== undefined && document.body.dataset.who;
  const dialog = stay === undefined ? button.closest("dialog") : null;
  tap(who ? { ...orderOf(button), who } : orderOf(button), event, { repeats: repeats !== undefined, dialog });
});

// The first five spell a setting's value as a rules file would.
const SPELLINGS = {
  truth: (field) => String(field.checked),
  ticks: (field) => JSON.stringify(all(":checked", field).map((box) => box.value)),
  text: (field) => JSON.stringify(field.value),
  list: (field) => JSON.stringify(field.value.split(",").map((word) => word.trim()).filter(Boolean)),
  optional: (field) => field.value || JSON.stringify(field.dataset.blank),
  time: ({ valueAsDate }) => [valueAsDate.getUTCHours(), valueAsDate.getUTCMinutes()],
  rank: (field) => `rank ${field.value}`,
  own: (field) => `own ${field.value}`,
};

export function valueIn(field) {
  if (field.dataset.as) return SPELLINGS[field.dataset.as](field);
  return field.type === "checkbox" ? field.checked : field.value;
}

/** A form's own fields, and any that it shares with the other forms of its dialog. */
const fieldsOf = (form) => [...all("[name]", form), ...all("[data-shared]", form.closest("dialog") ?? form)];

/** A field's name is its place in the order, such as span.turns. The button that was pressed may add its data-with. */
function filledIn(form, submitter) {
  const order = { ...orderOf(form), ...JSON.parse(submitter?.dataset.with ?? "{}") };
  for (const field of fieldsOf(form)) {
    const path = field.name.split(".");
    const key = path.pop();
    const value = valueIn(field);
    if (value !== "") path.reduce((part, step) => (part[step] ??= {}), order)[key] = value;
  }
  return order;
}

const tasks = (form) =>
  all("select", form).filter(({ value }) => value).map(({ value, dataset: { who } }) => ({ ...JSON.parse(value), who }));

on("submit", "form[data-order]:not([data-at-once]), form[data-tasks]", (form, event) => {
  event.preventDefault();
  whileBusy(form, async () => {
    const orders = "tasks" in form.dataset ? tasks(form) : [filledIn(form, event.submitter)];
    if (!(await send(...orders))) return one("[data-wanted]", form)?.select();
    form.closest("dialog")?.close();
    if (!("keeps" in form.dataset)) form.reset();
  });
});

// Every change is sent, however quickly they come. Enter both changes and submits, which is one change.
on("submit", "form[data-order][data-at-once]", async (form, event) => {
  event.preventDefault();
  const order = filledIn(form, event.submitter);
  const change = { order: JSON.stringify(order) };
  if (unsettled.get(form)?.order === change.order) return;
  unsettled.set(form, change);
  const taken = await send(order);
  change.answered = true;
  // What was refused stays to be mended, unless it would pass for the figure that it failed to replace.
  if (!taken && one("[placeholder][required], [spellcheck]", form)) unsettled.delete(form);
  settle();
});

on("change", "form[data-at-once]", (form) => form.requestSubmit());
on("focusin", ".figure input", (input) => input.select());
