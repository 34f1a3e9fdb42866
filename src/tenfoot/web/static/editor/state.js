// What the editor's panes share: sending edits in order, hearing of changes, and the chosen room.

import { complain, request, tell } from "../page.js";
import { newQueue } from "../queue.js";

/** @typedef {{ edit: string } & Record<string, any>} Edit As in model/edits.py. */

const news = new EventTarget();

/**
 * The revision that the page shows. The page's own edits move it on. Another's change replaces it, so that an edit
 * which was waiting its turn is still checked against what the referee saw.
 */
let shown = { revision: document.body.dataset.revision ?? "" };
let room = document.body.dataset.room ?? "";

/** Ask the server once all that was asked before has been answered. */
export const inTurn = newQueue();

/**
 * Make a change, and give what was done in a few words. A refusal is thrown.
 * @param {"edits" | "undo" | "redo"} address
 * @param {Edit[]} [edits]
 * @returns {Promise<string>}
 */
export function change(address, edits) {
  const seen = shown;
  tell(""); // An earlier refusal would seem to be of this change.
  return inTurn(async (signal) => {
    try {
      const answer = await request(address, { revision: seen.revision, edits }, signal);
      seen.revision = answer.revision;
      return answer.summary;
    } finally {
      news.dispatchEvent(new Event("change"));
    }
  });
}

/**
 * Make edits as one step of undo, and give whether they were taken. The referee is told of a refusal.
 * @param {Edit[]} edits
 */
export async function edit(...edits) {
  try {
    await change("edits", edits);
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

/** @param {string} revision That of what has just been drawn. */
export function noteRevision(revision) {
  if (revision === shown.revision) return;
  shown = { revision };
  news.dispatchEvent(new Event("change"));
}

/** @param {() => void} listener It is called whenever the dungeon may have changed. */
export const onChange = (listener) => news.addEventListener("change", listener);

/** The chosen room's number. It is empty while a section or the like is chosen. */
export const chosenRoom = () => room;

/** @param {string} number */
export function chooseRoom(number) {
  if (number === room) return;
  room = number;
  news.dispatchEvent(new Event("choice"));
}

/** @param {(room: string) => void} listener */
export const onChoice = (listener) => news.addEventListener("choice", () => listener(room));
