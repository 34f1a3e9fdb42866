// Lists the notes and pictures in a folder that was chosen or dropped.

/** @typedef {import("./uploading.js").Chosen} Chosen */
/** @typedef {{ name: string, chosen: Chosen[] }} Folder */

// A vault of notes may hold much else, such as music, which would only be sent and passed over.
const USEFUL = /\.(md|markdown|te?xt|pdf|toml|png|jpe?g|webp|svg|hei[cf])$/i;
const HIDDEN = /(^|\/)\./;

/** @param {Chosen} chosen */
const wanted = ({ path }) => USEFUL.test(path) && !HIDDEN.test(path);

/**
 * Open the browser's chooser. Nothing is called if the user thinks better of it.
 * @param {(folder: Folder) => void} take
 */
export function chooseFolder(take) {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    const chosen = files.map((file) => ({ file, path: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name }));
    take({ name: files[0]?.webkitRelativePath.split("/")[0] || "Notes", chosen: chosen.filter(wanted) });
  });
  input.click();
}

/**
 * The loose files of a drop, and its folders. Call it during the event, after which the browser forgets them.
 * @param {DataTransfer} transfer
 * @returns {Promise<{ files: File[], folders: Folder[] }>}
 */
export async function dropped(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const found = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files = found.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? [file] : []));
  const folders = [];
  for (const { entry } of found) {
    if (entry?.isDirectory) folders.push({ name: entry.name, chosen: (await within(entry, "")).filter(wanted) });
  }
  return { files, folders };
}

/**
 * @param {FileSystemEntry} folder
 * @param {string} above The path that leads to what is in it.
 * @returns {Promise<Chosen[]>}
 */
async function within(folder, above) {
  const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const chosen = [];
  for (let entries = await more(); entries.length; entries = await more()) {
    for (const entry of entries.filter(({ name }) => !HIDDEN.test(name))) {
      if (entry.isDirectory) chosen.push(...(await within(entry, `${above}${entry.name}/`)));
      else chosen.push({ file: await fileOf(entry), path: above + entry.name });
    }
  }
  return chosen;
}

/** @type {(entry: FileSystemEntry) => Promise<File>} */
const fileOf = (entry) =>
  new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
