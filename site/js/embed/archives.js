// embed.html: fetches this copy's files, for Python to check and pack into a zip.
import { download } from "../views/device.js";
import { byId, say } from "../page.js";
import { call } from "../runtime/python.js";

/** @param {string} words */
const report = (words) => (byId("packing").textContent = words);
const buttons = document.querySelectorAll("[data-archive]");

/** @param {string} file */
function refuse(file) {
  throw new Error(
    say(
      `Die Datei ${file} fehlt auf diesem Server oder wurde verändert. Der Ordner muss noch einmal ganz hochgeladen werden.`,
      `The file ${file} is missing on this server or has been changed. The whole folder must be uploaded again.`,
    ),
    { cause: file },
  );
}

/**
 * `?served` takes the request past the service worker, which may hold an earlier version.
 * @param {string} file
 */
async function served(file) {
  const response = await fetch(`${file}?served`, { cache: "no-cache" });
  if (!response.ok) refuse(file);
  return response;
}

/** @param {string} name */
async function pack(name) {
  const inventory = await (await served("files.json")).json().catch(() => refuse("files.json"));
  const files = Object.keys(inventory.files).filter((file) => !inventory.pages[file]);
  let arrived = 0;
  const blobs = await Promise.all(
    files.map(async (file) => {
      const content = await (await served(file)).arrayBuffer();
      arrived += 1;
      if (buttons[0].disabled)
        report(
          say(
            `${arrived} von ${files.length} Dateien geladen …`,
            `${arrived} of ${files.length} files fetched …`,
          ),
        );
      return content;
    }),
  );
  report(say("Wird gepackt …", "Packing …"));
  const { zip, damaged } = await call(
    "pydwz.archives:repack",
    { name, inventory, served: files },
    { blobs },
  );
  if (damaged) refuse(damaged);
  download(name, zip, "application/zip");
}

/** @param {string} name */
async function offer(name) {
  buttons.forEach((button) => (button.disabled = true));
  report(say("Wird geladen …", "Fetching …"));
  try {
    await pack(name);
    report(say(`${name} liegt in deinen Downloads.`, `${name} is in your downloads.`));
  } catch (error) {
    report(
      error.cause
        ? error.message
        : say(
            "Das hat nicht geklappt. Prüfe die Verbindung und versuche es noch einmal.",
            "That did not work. Check the connection and try again.",
          ),
    );
  }
  buttons.forEach((button) => (button.disabled = false));
}

buttons.forEach((button) => button.addEventListener("click", () => offer(button.dataset.archive)));
