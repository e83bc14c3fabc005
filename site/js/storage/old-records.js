// What release 0.1 keeps in the browser. A tab of it may still be open, and write there.
import { connect, result, transact } from "./database.js";

/**
 * @param {IDBTransactionMode} mode
 * @param {(records: IDBObjectStore) => Promise<any>} use
 */
async function withRecords(mode, use) {
  const database = await connect("pydwz");
  return (
    database &&
    transact(database, mode, ({ records }) => use(records)).finally(() => database.close())
  );
}

/**
 * The texts whose names begin with one of `names`. `OldRecord` in Python lists them.
 * @param {string[]} names
 */
export async function oldRecords(names) {
  /** @type {string[][]} */
  const [keys, texts] = (await withRecords("readonly", (records) =>
    Promise.all([records.getAllKeys(), records.getAll()].map(result)),
  )) ?? [[], []];
  const all = [...keys.map((key, place) => [key, texts[place]]), ...Object.entries(localStorage)];
  for (const [name, text] of Object.entries(sessionStorage)) {
    if (text !== localStorage.getItem(name)) all.push([`${name}#tab`, text]);
  }
  return Object.fromEntries(
    all.filter(([name]) => names.some((wanted) => name.startsWith(wanted))),
  );
}

export const eraseOldRecords = () => withRecords("readwrite", (records) => result(records.clear()));
