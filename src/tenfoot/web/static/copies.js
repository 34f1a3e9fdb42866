// Restores a crawl's copies, and recovers a damaged one. The page's own query says which crawl is meant.

import { on, one, request, whileBusy } from "./page.js";

/** @param {string} task */
const post = (task, body = {}) => request(`copies/${task}${location.search}`, body);

/**
 * The start page marks the crawl, and gives the notice.
 * @param {{ name?: string, notice: string }} answer
 */
function goToStart({ name, notice }) {
  sessionStorage.setItem("left", JSON.stringify({ text: notice }));
  location.assign(name ? `./?${new URLSearchParams({ added: name })}` : "./");
}

on("click", "[data-restore]", ({ dataset }) => whileBusy(one("main"), () => post("restore", { copy: dataset.restore }).then(goToStart)));
on("click", "[data-discard]", () => whileBusy(one("main"), () => post("discard").then(goToStart)));

on("click", "[data-recover]", (button) =>
  whileBusy(one("main"), async () => {
    const label = button.textContent;
    button.textContent = "Recovering…";
    try {
      one(".recovery").innerHTML = (await post("recover")).html;
      document.querySelector("#trouble")?.replaceChildren("What was saved");
      document.querySelector("#trouble + .danger")?.remove();
      one(".recovery a")?.focus();
    } finally {
      button.textContent = label;
    }
  }),
);

on("click", "[data-open]", () => document.querySelector("dialog")?.showModal());
on("click", "[data-close]", (button) => button.closest("dialog")?.close());
