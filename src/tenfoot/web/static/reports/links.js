// The links that ask for a dungeon's report, on whatever page they are.

import { all, on, one, requestQuietly } from "../page.js";

/** The game that is chosen on this page, if it offers a choice. */
export const chosenGame = () => /** @type {HTMLInputElement | null} */ (one("[name=rules]:checked, .reports [name=rules]"))?.value ?? "";

on("click", "a[data-report]", (/** @type {HTMLAnchorElement} */ link) => {
  const url = new URL(link.href);
  if (chosenGame()) url.searchParams.set("rules", chosenGame());
  link.href = url.href;
});

// The playtests' process takes half a second to start, so that is done as soon as such a link can be seen.
const inSight = new IntersectionObserver((links) => {
  const link = /** @type {HTMLAnchorElement | undefined} */ (links.find(({ isIntersecting }) => isIntersecting)?.target);
  if (!link) return;
  inSight.disconnect();
  requestQuietly(new URL("ready", link.href).href, {}); // Asking for the report starts it too.
});
for (const link of all("a[data-report]")) inSight.observe(link);
