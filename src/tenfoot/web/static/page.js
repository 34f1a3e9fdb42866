// What every page needs: finding things, hearing events, asking the server and telling the user.

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Hear an event from anything that matches, now or after the page has been redrawn. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

/** Get an address, or post to it if there is a body. A failure is thrown, in words for the user. */
export async function request(url, body) {
  const sent = body instanceof Blob ? body : JSON.stringify(body);
  const response = await fetch(url, body === undefined ? {} : { method: "POST", body: sent }).catch(() => {
    throw new Error("Tenfoot did not answer. Once it is running again, look at the log to see whether that was done.");
  });
  const answer = await response.json().catch(() => ({ error: `Tenfoot could not do that (${response.status}).` }));
  if (!response.ok) throw new Error(answer.error, { cause: answer });
  return answer;
}

const toast = one("#toast");
let fading;

export function tell(text, { trouble = false, briefly = text?.length < 80, buttons = "" } = {}) {
  clearTimeout(fading);
  toast?.hidePopover(); // A report has no toast.
  if (!text) return;
  // An open dialog makes all else inert, so the message goes inside it.
  (one("dialog[open]") ?? document.body).append(toast);
  toast.className = trouble ? "trouble" : text.includes("\n") ? "long" : "";
  toast.showPopover();
  one("p", toast).textContent = text;
  one(".row", toast).innerHTML = buttons;
  if (!trouble && briefly) fading = setTimeout(() => tell(""), 4000);
}

export const complain = (error) => tell(error.message, { trouble: true, buttons: error.cause?.remedies });

on("click", "#toast > button", () => tell(""));
document.addEventListener("keydown", (event) => event.key === "Escape" && tell(""));
