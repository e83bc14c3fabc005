// "Alle Daten löschen". It needs no Python, so it works in a waiting embed and on a broken page.
import { eraseWebStorage } from "./afresh.js";
import { result } from "./database.js";
import { eraseOldRecords } from "./old-records.js";
import { addComponents, byId, element, say } from "../page.js";
import { DATABASE, EPOCH, forget, withTables } from "./storage.js";

const scope = new URL("../..", import.meta.url).href;

// What each collection's undo log says it holds.
async function summaries() {
  /** @param {import("./database.js").Tables} tables */
  const read = async ({ heads, rows }) => {
    /** @type {string[]} */
    const collections = await result(heads.getAllKeys());
    return Promise.all(collections.map((name) => result(rows.get([name, "!ledger"]))));
  };
  /** @type {{text: string}[]} */
  const logs = (await withTables("readonly", read)) ?? [];
  const pairs = logs.map((row) => row && JSON.parse(row.text).summary);
  return pairs.filter(Boolean).map(([de, en]) => say(de, en));
}

async function eraseStore() {
  /** @param {import("./database.js").Tables} tables */
  const clear = async (tables) => {
    const last = (await result(tables.heads.get(EPOCH))) ?? 0;
    Object.values(tables).forEach((table) => table.clear());
    tables.heads.put(Math.max(last + 1, Date.now()), EPOCH);
  };
  // A database that is full, damaged or of a newer version can still be deleted.
  await withTables("readwrite", clear).catch(async () => {
    await result(indexedDB.deleteDatabase(DATABASE));
    await withTables("readwrite", clear);
  });
}

// The host may have a service worker and caches of its own.
async function eraseOfflineCopy() {
  const registration = await navigator.serviceWorker?.getRegistration(scope);
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  if (worker?.scriptURL === `${scope}sw.js`) await registration?.unregister();
  await self.caches?.delete(`pydwz ${scope}`);
}

// The store is last, since a tab that sees the new epoch leaves at once.
async function eraseAll() {
  /** @type {Error[]} */
  const failures = [];
  for (const step of [eraseOfflineCopy, eraseOldRecords, eraseWebStorage, eraseStore]) {
    // Where the browser forbids storing, there is nothing to erase.
    await step().catch((error) => error.name === "SecurityError" || failures.push(error));
  }
  if (failures.length) throw failures[0];
  await forget(true);
}

export async function askToErase() {
  const [named] = await Promise.all([summaries().catch(() => []), addComponents()]);
  if (byId("erasing")) return;
  const always = [
    say("Alle Eingaben, Personen und Turniere", "All entries, people and events"),
    say("Papierkorb, Spielerliste und Einstellungen", "The bin, the player list and settings"),
    say("Die Offline-Kopie von pydwz", "The offline copy of pydwz"),
  ].map((words) => element("li", {}, words));
  if (named.length) always[0].append(": ", element("strong", {}, named.join("; ")));
  const failure = element("p", { className: "error", role: "alert" });
  const cancel = element(
    "button",
    { type: "button", autofocus: true, onclick: () => dialog.close() },
    say("Abbrechen", "Cancel"),
  );
  const confirm = element(
    "button",
    { type: "button", className: "danger" },
    say("Endgültig löschen", "Erase for good"),
  );
  const title = say("Alle Daten löschen?", "Erase all data?");
  const dialog = element(
    "dialog",
    { id: "erasing", className: "sheet", ariaLabel: title, onclose: () => dialog.remove() },
    element("h2", {}, title),
    element(
      "p",
      {},
      say(
        "Aus diesem Browser verschwinden, in allen Tabs:",
        "This leaves this browser, in every tab:",
      ),
    ),
    element("ul", {}, ...always),
    element(
      "p",
      {},
      say(
        "Das lässt sich nicht rückgängig machen. Gesicherte Dateien und der Verlauf des Browsers bleiben.",
        "This cannot be undone. Saved files and the browser's history stay.",
      ),
    ),
    failure,
    element("div", { className: "actions" }, cancel, confirm),
  );
  confirm.onclick = async () => {
    confirm.disabled = cancel.disabled = true;
    await eraseAll().catch(() => {
      failure.textContent = say(
        "Nicht alles ließ sich löschen. Lösche die Websitedaten in den Einstellungen des Browsers.",
        "Not everything could be erased. Clear the site's data in the browser's settings.",
      );
      confirm.disabled = cancel.disabled = false;
    });
  };
  document.body.appendChild(dialog).showModal();
}
