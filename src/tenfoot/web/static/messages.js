// What stands in front of a page: the toast, and the banner that says that the server is not answering.

const BANNERS = {
  lost: "Out of touch with the table. Trying again…",
  slow: "Tenfoot has not answered yet. Still waiting…",
};

// A report has neither.
const toast = document.getElementById("toast");
const banner = document.getElementById("offline");
const hasPopovers = "showPopover" in HTMLElement.prototype;

/** @type {Set<keyof typeof BANNERS>} */
const troubles = new Set();
let fading = 0;

/**
 * An open dialog covers all else and makes it inert, so a message goes inside it.
 * @param {HTMLElement} message
 */
function show(message) {
  (document.querySelector("dialog[open]") ?? document.body).append(message);
  message.hidden = false;
  if (!hasPopovers) return;
  message.popover = "manual";
  message.showPopover();
}

/**
 * Show a message in place of the last. With no text, there is none.
 * @param {string} text
 * @param {{ trouble?: boolean, briefly?: boolean, buttons?: string }} options `buttons` is HTML.
 */
export function tell(text, { trouble = false, briefly = text?.length < 80, buttons = "" } = {}) {
  if (!toast) return;
  clearTimeout(fading);
  toast.hidden = true;
  if (!text) return;
  toast.className = trouble ? "trouble" : text.includes("\n") ? "long" : "";
  show(toast);
  const [words, row] = toast.querySelectorAll("p, .row");
  words.textContent = text;
  row.innerHTML = buttons;
  if (!trouble && briefly) fading = setTimeout(() => tell(""), 4000);
}

/** @type {(trouble: keyof typeof BANNERS, isSo: boolean) => void} */
export function warn(trouble, isSo) {
  if (troubles.has(trouble) === isSo) return;
  isSo ? troubles.add(trouble) : troubles.delete(trouble);
  drawBanner();
}

function drawBanner() {
  if (!banner) return;
  banner.hidden = true;
  if (!troubles.size) return;
  show(banner);
  banner.textContent = BANNERS[troubles.has("lost") ? "lost" : "slow"];
}

toast?.querySelector(":scope > button")?.addEventListener("click", () => tell(""));
document.addEventListener("keydown", (event) => event.key === "Escape" && tell(""));
// The banner would be shut away with the dialog that it is in.
document.addEventListener("close", drawBanner, { capture: true });
