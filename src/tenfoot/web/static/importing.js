// The start page's dialogs for bringing in an adventure: its progress, its pages, and which dungeon a map is for.

import { one, request } from "./page.js";
import { together, upload } from "./uploading.js";

/** @typedef {import("./uploading.js").Chosen} Chosen */
/** @typedef {"adventure" | "dungeon" | "picture" | "other"} Role */
/** @typedef {{ title: string, url: string, body: Blob | string, paged?: boolean }} Job */

const dialog = /** @type {HTMLDialogElement} */ (one("#importing"));
const bar = /** @type {HTMLProgressElement} */ (one("#importing progress"));
const status = /** @type {HTMLElement} */ (one("#importing [role=status]"));
const failure = /** @type {HTMLElement} */ (one("#importing [role=alert]"));
const retry = /** @type {HTMLFormElement} */ (one("#importing form"));

/** @type {(file: File) => Chosen} */
const loose = (file) => ({ file, path: file.name });

/**
 * Part loose files into what goes to the library, and the others. Pictures go with the one adventure or dungeon.
 * @param {File[]} files
 * @returns {Promise<{ jobs: Job[], pictures: File[], others: File[] }>}
 */
export async function sorted(files) {
  /** @type {(Role | "")[]} */
  const roles = [];
  for (const file of files) roles.push(await roleOf(file));
  const being = (/** @type {string[]} */ ...wanted) => files.filter((_, at) => wanted.includes(roles[at]));
  const [pictures, places] = [being("picture"), being("adventure", "dungeon")];
  if (pictures.length && places.length === 1) {
    return { jobs: [fileJob(places[0], pictures)], pictures: [], others: being("other") };
  }
  return { jobs: being("adventure").map((file) => fileJob(file)), pictures, others: being("dungeon", "other") };
}

/**
 * The server tells it from the file's beginning, or else the user is asked. It is "" if they will not say.
 * @type {(file: File) => Promise<Role | "">}
 */
async function roleOf(file) {
  const opening = file.slice(0, Number(dialog.dataset.opening));
  const { role } = await request(`dungeons/role?${new URLSearchParams({ name: file.name })}`, opening);
  if (role !== "unsure") return role;
  const asking = /** @type {HTMLDialogElement} */ (one("#what-file"));
  /** @type {HTMLElement} */ (one("#what-file h2")).textContent = `What is ${file.name}?`;
  return /** @type {Role | ""} */ (await answerOf(asking));
}

/**
 * The value of the button that closes a dialog, or "".
 * @param {HTMLDialogElement} asking
 */
async function answerOf(asking) {
  asking.returnValue = "";
  asking.showModal();
  await new Promise((resolve) => asking.addEventListener("close", resolve, { once: true }));
  return asking.returnValue;
}

/** @type {(file: File, pictures?: File[]) => Job} */
export const fileJob = (file, pictures = []) => ({
  title: file.name,
  url: "api/dungeons",
  body: together([file, ...pictures].map(loose)),
  paged: /\.pdf$/i.test(file.name),
});

/** @type {(folder: import("./folders.js").Folder) => Job} */
export function folderJob({ name, chosen }) {
  if (!chosen.length) throw new Error(`${name} has no notes in it. Choose a folder of Markdown or text files.`);
  return { title: name, url: "api/dungeons", body: together(chosen, name) };
}

/**
 * Ask which dungeon these pictures are maps of, unless there is none to ask about.
 * @param {File[]} pictures
 * @returns {Promise<Job | undefined>}
 */
export async function mapsJob(pictures) {
  const asking = /** @type {HTMLDialogElement | null} */ (one("#whose-map"));
  const job = { title: pictures[0].name, url: "api/dungeons", body: together(pictures.map(loose)) };
  const url = asking ? await answerOf(asking) : job.url;
  return url ? { ...job, url } : undefined;
}

/**
 * Do a job, with its progress shown. Gives the dungeon's name, or nothing if the user closed the dialog.
 * @param {Job} job
 * @returns {Promise<string | undefined>}
 */
export async function run(job) {
  const stopping = new AbortController();
  const closed = new Promise((resolve) => (dialog.onclose = resolve)).then(() => stopping.abort());
  /** @type {HTMLElement} */ (one("#importing h2")).textContent = job.title;
  if (!dialog.open) dialog.showModal();
  for (let url = job.url; !stopping.signal.aborted; url = `${job.url}?${await Promise.race([otherPages(), closed])}`) {
    show({ doing: "Sending", done: 0, total: 0 });
    try {
      return (await upload(url, job.body, show, stopping.signal)).name;
    } catch (error) {
      failure.textContent = /** @type {Error} */ (error).message;
      bar.hidden = status.hidden = true;
      failure.hidden = false;
      retry.hidden = !job.paged;
    }
  }
}

/** Close the dialog once the last job is done. */
export const finish = () => dialog.close();

/** @param {import("./uploading.js").Progress} progress */
function show({ doing, done, total }) {
  bar.hidden = status.hidden = false;
  failure.hidden = retry.hidden = true;
  // Once the last page is read, the rooms have yet to be found, and nothing says how long that takes.
  const counting = done < total;
  status.textContent = doing === "Sending" ? "Sending…" : counting ? `${doing}: ${done} of ${total}` : "Reading…";
  if (counting) bar.value = done / total;
  else bar.removeAttribute("value");
}

/** @type {() => Promise<URLSearchParams>} */
const otherPages = () =>
  new Promise((resolve) => {
    retry.onsubmit = (event) => {
      event.preventDefault();
      resolve(new URLSearchParams({ pages: String(new FormData(retry).get("pages")) }));
    };
  });
