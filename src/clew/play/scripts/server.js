// Asking the server for one of the jobs in jobs.py. Whatever goes wrong becomes a plain sentence.

import { dismiss, notify } from "#play/notices.js";
import { stringify } from "#replay/model/packing.js";

/** Work that takes longer than this, in milliseconds, says so and can be cancelled. */
const PATIENCE = 500;
const STOPPED =
  "clew play has stopped. Your drawing is kept in this browser: start it again to carry on.";
/** @type {Record<number, string>} */
const REFUSED = {
  403: "clew play was started again. Open the new address that it printed.",
  413: "This is too large to send to clew play.",
};

export class Refusal extends Error {}

/**
 * Return a job's answer, or null if it was cancelled.
 * @param {string} job
 * @param {object} request
 * @param {string} doing What to say if it is slow.
 * @param {AbortController} stopper
 */
export async function ask(job, request, doing, stopper = new AbortController()) {
  let slow = false;
  const timer = setTimeout(() => {
    slow = true;
    notify("work", doing, { Cancel: () => stopper.abort() });
  }, PATIENCE);
  const body = await stringify(request);
  try {
    const response = await fetch(job, { method: "POST", body, signal: stopper.signal });
    if (response.ok) return response;
    if (response.status === 422) throw new Refusal((await response.json()).error);
    throw new Refusal(REFUSED[response.status] ?? "clew play could not do this.");
  } catch (error) {
    if (stopper.signal.aborted) return null;
    throw error instanceof Refusal ? error : new Refusal(STOPPED);
  } finally {
    clearTimeout(timer);
    if (slow) dismiss("work");
  }
}

/**
 * The same, but a refusal is shown and gives null too.
 * @param {string} job
 * @param {object} request
 * @param {string} doing
 */
export async function attempt(job, request, doing) {
  dismiss("file");
  try {
    return await ask(job, request, doing);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify("file", error.message, { OK: () => {} });
    return null;
  }
}
