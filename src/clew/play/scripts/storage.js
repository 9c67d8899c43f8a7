// What outlasts a reload: each tab's history, in IndexedDB, and its view, in session storage.

import { History } from "#play/history.js";
import { mention } from "#play/notices.js";

/** @typedef {{ tab: string, address: string, time: number, history: History }} Kept */

/** How many tabs' drawings are kept. */
const MOST_KEPT = 8;
const STORE = "drawings";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const warn = () =>
  mention("file", "This browser will not keep your drawing. Save it before you leave.");

async function connect() {
  const tab = (sessionStorage.tab ??= crypto.randomUUID());
  const request = indexedDB.open("clew");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "tab" });
  return { tab, database: await outcome(request) };
}

// A browser may refuse storage, to a private window or a frame. The playground works without it.
const storage = await connect().catch(warn);

/** Return this tab's history or else the latest, and whether it was made with this very server. */
export async function restore() {
  if (!storage) return null;
  const store = storage.database.transaction(STORE, "readwrite").objectStore(STORE);
  /** @type {Kept[]} */
  const all = (await outcome(store.getAll())).sort((a, b) => b.time - a.time);
  const kept = all.find(({ tab }) => tab === storage.tab) ?? all[0];
  for (const old of all.slice(MOST_KEPT)) if (old !== kept) store.delete(old.tab);
  if (!kept) return null;
  const { steps, place } = kept.history;
  return { history: new History(steps, place), resumed: kept.address === location.pathname };
}

/** @param {History} history */
export function keep(history) {
  if (!storage) return;
  const transaction = storage.database.transaction(STORE, "readwrite");
  transaction.onabort = warn;
  const kept = { tab: storage.tab, address: location.pathname, time: Date.now(), history };
  transaction.objectStore(STORE).put(kept);
  transaction.commit();
}

/**
 * Return the view as it was when the tab was last left, and keep it when it is left again.
 * @template View
 * @param {() => View} current
 * @returns {View | null}
 */
export function rememberView(current) {
  if (!storage) return null;
  addEventListener(
    "pagehide",
    () => (sessionStorage[location.pathname] = JSON.stringify(current())),
  );
  return JSON.parse(sessionStorage[location.pathname] ?? "null");
}
