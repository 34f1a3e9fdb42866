// What every page needs: finding things, hearing events, asking the server and telling the user.

import { tell, warn } from "./messages.js";

export { tell };

/** How long an answer may take before the banner says so. */
const SLOW = 3000;
const NO_ANSWER = "Tenfoot did not answer, so that may not have been done. Check the Wi-Fi, that Tenfoot is running, and that phones are let in.";

/** A request that may or may not have reached the server. */
export class Unanswered extends Error {}

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Hear an event from anything that matches, now or after the page has been redrawn. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

async function answerTo(url, body, signal) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(url, body === undefined ? { signal } : { method: "POST", body: sent, signal }).catch(() => {
    throw new Unanswered(NO_ANSWER);
  });
  const answer = await response.json().catch(() => {
    if (response.ok) throw new Unanswered(NO_ANSWER); // It was cut off.
    return { error: `Tenfoot could not do that (${response.status}).` };
  });
  if (!response.ok) throw new Error(answer.error, { cause: answer });
  return answer;
}

let overdue = 0;

/** Get an address, or post to it if there is a body. A failure is thrown, in words for the user. */
export async function request(url, body, signal) {
  let isOverdue = false;
  const patience = setTimeout(() => {
    isOverdue = true;
    warn("slow", ++overdue > 0);
  }, SLOW);
  try {
    return await answerTo(url, body, signal);
  } finally {
    clearTimeout(patience);
    if (isOverdue) warn("slow", --overdue > 0);
  }
}

/** A request that nobody is waiting for. It brings no banner, and a failure gives null. */
export const requestQuietly = (url, body) => answerTo(url, body).catch(() => null);

export const complain = (error) => tell(error.message, { trouble: true, buttons: error.cause?.remedies });

/** Do a task, unless the element is still busy with another. However the task ends, the element is free again. */
export async function whileBusy(element, task) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await task();
  } catch (error) {
    complain(error);
  } finally {
    element.ariaBusy = null;
  }
}
