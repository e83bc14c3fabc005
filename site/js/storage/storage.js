// Moves the store's texts to and from IndexedDB. The policy is in pydwz/ui/kit/store/.
import { connect, result, transact } from "./database.js";
import { orNull } from "../page.js";
import { call } from "../runtime/python.js";

/** @typedef {import("./database.js").Tables} Tables */

export const DATABASE = "pydwz-store";
const LINE = "pydwz.ui.storage_line";
// In `heads`, beside each collection's revision and, under `[collection]`, the names of its latest writes.
export const EPOCH = "";
const PAUSE = 400;
// What a connection that the browser has dropped throws, or ends its transactions with.
const DROPPED = ["InvalidStateError", "UnknownError", "AbortError", "TransactionInactiveError"];
const REMEMBERED_WRITES = 100;
const tabs = new BroadcastChannel(DATABASE);
/** @type {{collection: string, listener: () => void}[]} */
const listeners = [];
// The collections that Python has open, and the timers of those with fresh notes.
const opened = new Set();
/** @type {Record<string, number>} */
const timers = {};
// Notes that localStorage would not take.
/** @type {Keys} */
const looseNotes = {};
let lastStep = 0;
let patience = PAUSE;
/** @type {IDBDatabase | null} */
let database = null;
/** @type {number} */
let epoch;
/** @type {boolean} */
let persistent;
let erased = false;

/** @param {IDBDatabase} fresh */
function create(fresh) {
  fresh.createObjectStore("heads");
  fresh.createObjectStore("aside");
  // A row names its collection as `shelf`, and so does a message to other tabs: both are released.
  fresh
    .createObjectStore("rows", { keyPath: ["shelf", "key"] })
    .createIndex("written", ["shelf", "revision"]);
}

/** @param {IDBDatabase} connection */
function drop(connection) {
  connection.close();
  if (database === connection) database = null;
}

/** @param {IDBTransactionMode} mode */
async function connected(mode) {
  const fresh = database ? null : await connect(DATABASE, mode === "readwrite" && create);
  if (fresh) fresh.onclose = fresh.onversionchange = () => drop(fresh);
  if (fresh && database) fresh.close();
  return (database ??= fresh);
}

/**
 * Undefined for a look at a database that is not there. iOS drops a connection without a word, so
 * `use` may be called again, even though its first transaction has reached the disk.
 * @param {IDBTransactionMode} mode
 * @param {(tables: Tables) => any} use
 * @returns {Promise<any>}
 */
export async function withTables(mode, use, again = true) {
  let connection;
  try {
    connection = await connected(mode);
    return connection ? await transact(connection, mode, use) : undefined;
  } catch (error) {
    if (!DROPPED.includes(error.name)) throw error;
    if (connection) drop(connection);
    if (again) return withTables(mode, use, false);
    throw error;
  }
}

/** @param {Tables} tables */
export async function epochOf({ heads }) {
  const now = (await result(heads.get(EPOCH))) ?? 0;
  if (now > (epoch ??= now)) forget();
  return now;
}

/** @type {(tables: Tables, collection: string) => Promise<number>} */
const revisionOf = async ({ heads }, collection) => (await result(heads.get(collection))) ?? 0;

export async function forget(everywhere = false) {
  if (everywhere) tabs.postMessage({ erased: true });
  if (erased) return;
  erased = true;
  (await import("./afresh.js")).startAfresh();
}

/** @param {string} collection */
function tellPython(collection, returned = false) {
  if (opened.has(collection))
    return call(`${LINE}:changed`, { collection, returned }).catch(() => {});
}

/**
 * @param {number} pause
 * @param {string} collection
 */
function tellPythonAfter(pause, collection) {
  clearTimeout(timers[collection]);
  timers[collection] = setTimeout(() => tellPython(collection), pause);
}

const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
/** @param {string} collection */
const noteName = (collection, key = "") => `pydwz-note ${collection} ${key}`;

/** @param {string} collection */
function readNotes(collection) {
  const all = { ...orNull(() => ({ ...localStorage })), ...looseNotes };
  const start = noteName(collection);
  const ours = Object.entries(all).filter(([name]) => name.startsWith(start));
  return Object.fromEntries(ours.map(([name, text]) => [name.slice(start.length), text]));
}

const isFramed = () => !orNull(() => top?.location.href);

// Python's `Backend`.
/** @type {Record<string, (...given: any[]) => unknown>} */
const orders = {
  async read(collection, since) {
    opened.add(collection);
    persistent ??= Boolean(await navigator.storage?.persisted?.().catch(() => false));
    const found = await withTables("readonly", async (tables) => {
      const newer = IDBKeyRange.bound([collection, since], [collection, Infinity], true);
      const asked = [
        result(tables.rows.index("written").getAll(newer)),
        epochOf(tables),
        revisionOf(tables, collection),
      ];
      const [rows, epoch, revision] = await Promise.all(asked);
      return {
        epoch,
        revision,
        rows: Object.fromEntries(rows.map((/** @type {Keys} */ { key, text }) => [key, text])),
      };
    });
    epoch ??= 0;
    return {
      epoch: 0,
      revision: 0,
      rows: {},
      ...found,
      notes: readNotes(collection),
      persistent,
      framed: isFramed(),
    };
  },
  async write(collection, knownEpoch, known, rows, aside) {
    const name = randomName();
    const written = await withTables("readwrite", async (tables) => {
      const asked = [
        result(tables.heads.get([collection])),
        epochOf(tables),
        revisionOf(tables, collection),
      ];
      const [latest = [], now, revision] = await Promise.all(asked);
      // Told that another tab came first, Python would make its change a second time.
      if (latest.includes(name)) return true;
      if (now !== knownEpoch || revision !== known) return false;
      tables.heads.put([name, ...latest].slice(0, REMEMBERED_WRITES), [collection]);
      tables.heads.put(known + 1, collection);
      for (const [key, text] of Object.entries(rows))
        tables.rows.put({ shelf: collection, key, text, revision: known + 1 });
      for (const [key, text] of Object.entries(aside)) {
        if (text === null) tables.aside.delete([collection, key]);
        else tables.aside.put(text, [collection, key]);
      }
      return true;
    });
    patience = PAUSE;
    if (written) tabs.postMessage({ shelf: collection });
    return written;
  },
  readAside: (collection, key) =>
    withTables("readonly", ({ aside }) => result(aside.get([collection, key]))),
  oldRecords: async (names) => (await import("./old-records.js")).oldRecords(names),
  readNotes,
  dropNotes(collection, taken) {
    for (const [key, text] of Object.entries(readNotes(collection))) {
      if (taken[key] !== text) continue;
      delete looseNotes[noteName(collection, key)];
      orNull(() => localStorage.removeItem(noteName(collection, key)));
    }
  },
  askToPersist() {
    if (persistent || isFramed()) return;
    navigator.storage?.persist?.().then(
      (granted) => {
        if ((persistent = granted)) opened.forEach((collection) => tellPython(collection));
      },
      () => {},
    );
  },
};

/** @param {{storage: string, given: any[], number: number}} message */
export async function answerPython({ storage: order, given, number }) {
  const carryOut = async () => ({ result: await orders[order](...given) });
  /** @type {{result?: any, error?: any}} */
  const answer = await carryOut().catch(({ name }) => ({ error: name }));
  // What Python now holds in memory must not wait for the user's next change.
  if (DROPPED.includes(answer.error) && opened.has(given[0]))
    tellPythonAfter((patience = Math.min(2 * patience, 30_000)), given[0]);
  call(`${LINE}:reply`, { number, ...answer }).catch(() => {});
}

/**
 * @param {string} collection
 * @param {string} key
 * @param {unknown} content
 */
function note(collection, key, content) {
  const [name, text] = [
    noteName(collection, key),
    JSON.stringify([Date.now(), epoch ?? null, content]),
  ];
  try {
    localStorage.setItem(name, text);
    delete looseNotes[name];
  } catch {
    looseNotes[name] = text;
  }
}

/**
 * For every keystroke. The document is safe at once, even if the tab closes or Python is not
 * there yet. Python takes it into the store at the next pause, or before any other change.
 * @param {string} collection
 * @param {string} key
 * @param {unknown} document
 * @param {{seen: unknown, label?: string[] | null}} [origin] The document that this one goes on
 * from: any other in its place goes into the bin. With a `label` in German and English the change
 * can be undone; with null it only puts `seen` in other words, and leaves the undo as it is.
 */
export function saveDraft(collection, key, document, origin) {
  if (erased) return;
  const found = origin && documentOf(readNotes(collection)[key]);
  const isStep = origin?.label !== undefined;
  if (origin && (isStep || !found || JSON.stringify(found) !== JSON.stringify(origin.seen))) {
    lastStep = Math.max(lastStep + 1, Date.now());
    const step = { key, found, ...origin, ...(isStep && { after: document }) };
    note(collection, `!step ${lastStep} ${randomName()}`, step);
  }
  note(collection, key, document);
  tellPythonAfter(PAUSE, collection);
}

/**
 * Null for no note, a damaged one, and one from before everything was erased.
 * @param {string} text
 */
const documentOf = (text) =>
  orNull(() => {
    const [, savedIn, document] = JSON.parse(text);
    return (savedIn ?? Infinity) < epoch ? null : document;
  });

/**
 * What any tab has drafted and Python has not yet taken, without waiting for the database.
 * @param {string} collection
 * @param {string} key
 */
export const drafted = (collection, key) => documentOf(readNotes(collection)[key]);

/**
 * A document as last drafted or stored, without Python. Null if there is none or it is unreadable.
 * @param {string} collection
 * @param {string} key
 */
export async function peek(collection, key) {
  // A note is dropped only after it is stored, so one of these finds it.
  const early = readNotes(collection)[key];
  /** @param {Tables} tables */
  const look = async (tables) =>
    (await Promise.all([result(tables.rows.get([collection, key])), epochOf(tables)]))[0];
  const row = await withTables("readonly", look).then(
    (found) => {
      epoch ??= 0;
      return found;
    },
    () => null,
  );
  return documentOf(readNotes(collection)[key] ?? early) ?? orNull(() => JSON.parse(row.text));
}

/**
 * `listener` is called when another tab has, or may have, changed the collection.
 * @param {string} collection
 * @param {() => void} listener
 */
export const onChange = (collection, listener) => listeners.push({ collection, listener });

tabs.onmessage = ({ data }) => {
  if (data.erased) return forget();
  tellPython(data.shelf);
  listeners.forEach(({ collection, listener }) => collection === data.shelf && listener());
};

// A tab that was asleep has missed messages, and a tab of release 0.1 sends none.
document.addEventListener("visibilitychange", async () => {
  const tell = () => document.hidden || listeners.forEach(({ listener }) => listener());
  tell();
  await Promise.all([...opened].map((collection) => tellPython(collection, !document.hidden)));
  tell();
});
