// The referee's choice between two histories, when a crawl's file has been replaced or has gone.

import { complain, on, request } from "./page.js";

on("click", "button[data-history]", async (button) => {
  const answer = await request("chosen-history", { other: button.dataset.history === "other" }).catch(complain);
  if (answer?.url) location.assign(answer.url);
});
