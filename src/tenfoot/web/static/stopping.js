// The start page's button that stops Tenfoot.

import { complain, on, one, request } from "./page.js";

function sayStopped() {
  const notice = /** @type {HTMLTemplateElement} */ (one("#stopped"));
  one("main")?.replaceWith(notice.content);
}

on("click", "[data-stop-table]", () => request("stop", {}).then(sayStopped, complain));
