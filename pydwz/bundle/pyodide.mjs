// Runs one function of guest.py in Pyodide under Node: only the browser's own Python can write
// its bytecode, or tell which modules it imports.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, library, job, task] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));

function fsInit(FS) {
  for (const [path, root] of Object.entries({ "/job": job, "/library": library })) {
    FS.mkdir(path);
    if (root) FS.mount(FS.filesystems.NODEFS, { root }, path);
  }
}

// Tracebacks keep their lines. Columns would only serve to underline source that is not shipped.
const env = { PYTHONNODEBUGRANGES: "1" };
const fromLibrary = {
  stdLibURL: join(job, "empty"),
  env: { ...env, PYTHONPATH: "/library:/job/in/startup", PYTHONOPTIMIZE: "2" },
};

try {
  const pyodide = await loadPyodide({ fsInit, env, ...(library && fromLibrary) });
  pyodide.runPython(readFileSync(new URL("guest.py", import.meta.url), "utf8"));
  pyodide.globals.get(task)();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
