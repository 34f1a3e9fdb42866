// Does steps one at a time and in order. No step holds up the next by failing, or by getting no answer.

const LONGEST_STEP = 30_000;

/** A queue, as the function that adds a step to it. A step's signal says when to stop waiting for the server. */
export function newQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<T>(step: (signal: AbortSignal) => Promise<T>) => Promise<T>} */
  return (step) => {
    const mine = last.then(() => step(AbortSignal.timeout(LONGEST_STEP)));
    last = mine.catch(() => {});
    return mine;
  };
}
