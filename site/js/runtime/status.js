// Draws loading progress and failures into #status. These words cannot come from Python:
// they are needed when it has not started.
import { addComponents, byId, element, onLanguage, say } from "../page.js";

const PATIENCE = 20_000;
const POLICY =
  "script-src 'self' blob: 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self'; style-src 'self' 'unsafe-inline'";

// Cause and remedy, in German and in English.
/** @type {Record<string, [string[], string[]]>} */
const FAILURES = {
  missing: [
    [
      "Eine Datei fehlt auf dem Server.",
      "Lade die Seite neu. Hilft das nicht, muss der ganze Ordner noch einmal hochgeladen werden.",
    ],
    [
      "A file is missing on the server.",
      "Reload the page. If that does not help, the whole folder must be uploaded again.",
    ],
  ],
  damaged: [
    [
      "Eine Datei ist beschädigt angekommen.",
      "Lade die Seite neu. Hilft das nicht, muss der Ordner noch einmal hochgeladen werden, per FTP im Binärmodus.",
    ],
    [
      "A file arrived damaged.",
      "Reload the page. If that does not help, the folder must be uploaded again, by FTP in binary mode.",
    ],
  ],
  network: [
    ["Eine Datei ließ sich nicht laden.", "Prüfe deine Verbindung und lade die Seite neu."],
    ["A file could not be loaded.", "Check your connection and reload the page."],
  ],
  stalled: [
    [
      "Das Laden kommt nicht voran.",
      "Prüfe deine Verbindung. Du kannst weiter warten oder die Seite neu laden.",
    ],
    ["Loading has stalled.", "Check your connection. You can keep waiting or reload the page."],
  ],
  policy: [
    [
      "Die Content-Security-Policy des Servers blockiert den Rechner.",
      `Sie muss für diesen Ordner erlauben: ${POLICY}`,
    ],
    [
      "The server's Content-Security-Policy blocks the calculator.",
      `For this folder it must allow: ${POLICY}`,
    ],
  ],
  old: [
    [
      "Dieser Browser ist zu alt, oder WebAssembly ist abgeschaltet.",
      "Nötig ist Chrome oder Edge ab 105, Firefox ab 114 oder Safari ab 16.4. Auf iPhone und iPad hilft kein anderer Browser: Aktualisiere iOS auf 16.4 oder neuer.",
    ],
    [
      "This browser is too old, or WebAssembly is turned off.",
      "It takes Chrome or Edge 105, Firefox 114 or Safari 16.4, or later. On an iPhone or iPad no other browser helps: update iOS to 16.4 or later.",
    ],
  ],
  internal: [
    [
      "Im Programm ist ein Fehler aufgetreten.",
      "Lade die Seite neu. Bleibt der Fehler, melde ihn bitte mit den Einzelheiten.",
    ],
    [
      "The program ran into an error.",
      "Reload the page. If the error stays, please report it with the details.",
    ],
  ],
};

const box = byId("status");
/** @type {Status} */
let current;
let watchdog = 0;

/** @param {Status} status */
function drawProgress({ loaded = 0, size = 0 }) {
  if (!box.querySelector("progress")) {
    box.replaceChildren(
      element("label", { className: "status-loading" }, element("span"), element("progress")),
    );
  }
  /** @param {number} bytes */
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1).replace(".", say(",", "."));
  const downloading = loaded < size;
  box.querySelector("progress").value = size && (0.9 * loaded) / size;
  box.querySelector("span").textContent = downloading
    ? `${say("Lädt", "Loading")} … ${megabytes(loaded)} / ${megabytes(size)} MB`
    : say("Startet …", "Starting …");
}

/** @param {Status} status */
function drawFailure({ kind = "internal", url, detail }) {
  const [cause, remedy] = say(...FAILURES[kind]);
  const alert = element(
    "div",
    { className: "status-failure", role: "alert" },
    element("strong", {}, cause),
    element("p", {}, remedy),
  );
  if (url) alert.append(element("p", {}, element("code", {}, url)));
  if (detail)
    alert.append(
      element(
        "details",
        {},
        element("summary", {}, say("Einzelheiten", "Details")),
        element("pre", {}, detail),
      ),
    );
  alert.append(
    element(
      "button",
      { type: "button", onclick: () => location.reload() },
      say("Neu laden", "Reload"),
    ),
  );
  box.replaceChildren(alert);
}

/** @param {Status} status */
export function draw(status) {
  current = status;
  clearTimeout(watchdog);
  box.dataset.state = status.state;
  if (status.state === "failed") return drawFailure(status);
  if (status.state !== "loading") return box.replaceChildren();
  drawProgress(status);
  watchdog = setTimeout(() => draw({ state: "failed", kind: "stalled" }), PATIENCE);
}

addComponents();
onLanguage(() => draw(current));
