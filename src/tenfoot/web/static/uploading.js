// Sends files to be read, and tells how far the sending and then the reading have come.

/** @typedef {{ file: File, path: string }} Chosen A file, with its path inside the folder that it came in. */
/** @typedef {{ doing: string, done: number, total: number }} Progress */

/**
 * Several files as one body: a line that lists them, and then their bytes.
 * @param {Chosen[]} chosen
 * @param {string} folder Its name, if they are the whole of one.
 */
export function together(chosen, folder = "") {
  const files = chosen.map(({ file, path }) => ({ name: path, size: file.size }));
  return new Blob([`${JSON.stringify({ files, folder })}\n`, ...chosen.map(({ file }) => file)]);
}

/**
 * Post a body, and give the dungeon that comes of it. `fetch` cannot tell how much has been sent.
 * @param {string} url
 * @param {Blob | string} body
 * @param {(progress: Progress) => void} report
 * @param {AbortSignal} signal
 * @returns {Promise<{ name: string }>}
 */
export function upload(url, body, report, signal) {
  const sending = new XMLHttpRequest();
  sending.open("POST", url);
  sending.setRequestHeader("accept", "application/x-ndjson");
  signal.addEventListener("abort", () => sending.abort());
  sending.upload.onprogress = ({ loaded, total }) => report({ doing: "Sending", done: loaded, total });
  sending.upload.onload = () => report({ doing: "Reading", done: 0, total: 0 });
  sending.onprogress = () => {
    const { progress } = parsed(sending.responseText.split("\n").at(-2));
    if (progress) report(progress);
  };
  return new Promise((resolve, reject) => {
    sending.onloadend = () => {
      const answer = parsed(sending.responseText.trim().split("\n").at(-1));
      if (answer.name) resolve(answer);
      else reject(new Error(answer.error ?? "Tenfoot did not answer. Check that it is running, and try again."));
    };
    sending.send(body);
  });
}

/** @param {string | undefined} line */
function parsed(line) {
  try {
    return JSON.parse(line ?? "");
  } catch {
    return {};
  }
}
