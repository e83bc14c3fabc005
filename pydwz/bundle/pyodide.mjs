// Runs one function of guest.py in Pyodide under Node: only the browser's own Python can write
// its bytecode, or tell which modules it imports.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, library, job, task] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));

const fromLibrary = {
  stdLibURL: join(job, "empty"),
  env: { PYTHONPATH: "/library", PYTHONOPTIMIZE: "2" },
  fsInit(FS) {
    FS.mkdir("/library");
    FS.mount(FS.filesystems.NODEFS, { root: library }, "/library");
  },
};

try {
  const pyodide = await loadPyodide(library ? fromLibrary : {});
  pyodide.mountNodeFS("/job", job);
  pyodide.runPython(readFileSync(new URL("guest.py", import.meta.url), "utf8"));
  pyodide.globals.get(task)();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
