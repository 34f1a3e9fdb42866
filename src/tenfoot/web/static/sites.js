// Going to another dungeon: one from a file, and the screen's layout once the party is there.

import { on, one, tell, whileBusy } from "./page.js";
import { send } from "./say.js";
import { together, upload } from "./uploading.js";

/** @type {(form: HTMLElement, name: string) => HTMLInputElement} */
const field = (form, name) => /** @type {HTMLInputElement} */ (one(`[name=${name}]`, form));

const dialog = one("#sites");
const journey = field(dialog, "length");

// One journey's length must not be taken for the next one's.
dialog.addEventListener("close", () => {
  journey.value = "";
});

// A file goes into the library first, which reads it apart from the crawl and keeps its PDF.
on("submit", "[data-from-file]", (form, event) => {
  event.preventDefault();
  whileBusy(form, async () => {
    const chosen = [...(field(form, "files").files ?? [])].map((file) => ({ file, path: file.name }));
    const address = `${document.body.dataset.home}api/dungeons?${new URLSearchParams({ pages: field(form, "pages").value })}`;
    const { name } = await upload(address, together(chosen), ({ doing }) => tell(`${doing}…`), new AbortController().signal);
    if (await send({ do: "destination", kind: "library", name, length: journey.value })) {
      /** @type {HTMLFormElement} */ (form).reset();
      form.closest("dialog")?.close();
    }
  });
});

// A dungeon with a map is laid out one way, and one from a book another.
document.addEventListener("drawn", () => {
  const mapped = Boolean(one("[data-mapped]"));
  document.body.classList.toggle("mapped", mapped);
  document.body.classList.toggle("book", !mapped);
});
