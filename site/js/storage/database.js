// IndexedDB with promises. Looking never makes a database.
import { orNull } from "../page.js";

/** @typedef {Record<string, IDBObjectStore>} Tables */

/** @type {Set<IDBTransaction>} */
const running = new Set();
/** @type {Promise<unknown> | null} */
let away = null;

// WebKit keeps a page that was left, and with it a transaction that then blocks every other page.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted) return;
  away = new Promise((resolve) =>
    addEventListener("pageshow", () => resolve((away = null)), { once: true }),
  );
  for (const transaction of running) orNull(() => transaction.abort());
});

/**
 * Resolves to null if the database is not there and there is no `create` to fill it.
 * @param {string} name
 * @param {((fresh: IDBDatabase) => void) | false} [create]
 * @returns {Promise<IDBDatabase | null>}
 */
export function connect(name, create) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      if (create) return create(request.result);
      resolve(null);
      request.transaction?.abort();
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault();
      reject(request.error);
    };
  });
}

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Gives what `use` gives, once all that it did to the tables is on disk. If it fails, nothing is.
 * @param {IDBDatabase} database
 * @param {IDBTransactionMode} mode
 * @param {(tables: Tables) => any} use
 */
export async function transact(database, mode, use) {
  if (away) await away;
  const names = [...database.objectStoreNames];
  const transaction = database.transaction(names, mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
  });
  const used = (async () =>
    use(Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]))))();
  running.add(transaction);
  // Once committed, it no longer needs this page.
  const aborting = used
    .then(
      () => transaction.commit(),
      () => transaction.abort(),
    )
    .catch(() => {})
    .finally(() => running.delete(transaction));
  return (await Promise.all([used, ended, aborting]))[0];
}
