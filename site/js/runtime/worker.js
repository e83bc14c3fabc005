// Starts Python and answers the page's calls. pydwz/ui/worker.py is Python's end.
// It runs from a blob and so can import no file: the build puts patches.js in place of this line,
// and parts.js sends it the rest.
import { loadFromPieces } from "./patches.js";

/** @typedef {{file: string, size: number, needs: string[]}} Part */

const downloads = new Map();
const deliveries = new Map();
const installed = new Set();
/** @type {{info: object, library: string, site: string, parts: Record<string, Part>}} */
let manifest;
/** @type {any} Emscripten's file system */
let FS;
/** @type {{call: (...given: unknown[]) => unknown, installed: () => void}} */
let python;
/** @type {Promise<void>} */
let started;

/** @type {Record<string, (content: unknown) => void>} */
const receivePiece = {};
/**
 * @param {string} name
 * @returns {Promise<any>}
 */
const piece = (name) => new Promise((resolve) => (receivePiece[name] = resolve));
const pieces = {
  wasm: piece("wasm"),
  core: piece("core"),
  pyodide: piece("pyodide"),
  emscripten: piece("emscripten"),
};
const runtime = Promise.all(Object.values(pieces));

/**
 * The parts that `names` stand for, with all that they need, less those we have.
 * @param {...string} names
 */
function missing(...names) {
  const all = new Set(names);
  for (const name of all) {
    if (!manifest.parts[name]) throw new Error(`No such part: ${name}`);
    manifest.parts[name].needs.forEach((need) => all.add(need));
  }
  return [...all].filter((name) => !installed.has(name));
}

/**
 * What Python needs to start has the line to itself; other parts arrive while it starts.
 * @param {string} name
 * @returns {Promise<ArrayBuffer>}
 */
function fetchPart(name) {
  if (!downloads.has(name)) {
    downloads.set(
      name,
      runtime.then(
        () =>
          new Promise((resolve, reject) => {
            deliveries.set(name, { resolve, reject });
            postMessage({ wanted: name });
          }),
      ),
    );
    postMessage({ progress: { name, loaded: 0, size: manifest.parts[name].size } });
  }
  return downloads.get(name);
}

/** @param {{part: string, buffer: ArrayBuffer, failure?: FailureReport}} delivery */
function receivePart({ part, buffer, failure }) {
  const { resolve, reject } = deliveries.get(part);
  deliveries.delete(part);
  if (!failure) return resolve(buffer);
  downloads.delete(part);
  reject(Object.assign(new Error(failure.detail), { report: failure }));
}

/**
 * The layout is that of `pack` in pydwz/bundle/parts.py.
 * @param {string} name
 * @param {ArrayBuffer} buffer
 */
function install(name, buffer) {
  if (installed.has(name)) return;
  let at = 4 + new DataView(buffer).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)));
  const folders = new Set();
  for (const [file, size] of index) {
    const path = `${manifest.library}/${file}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, new Uint8Array(buffer, at, size), { canOwn: true });
    at += size;
  }
  installed.add(name);
  downloads.delete(name);
  python?.installed();
}

/** @param {...string} names */
async function require(...names) {
  const wanted = missing(...names);
  const buffers = await Promise.all(wanted.map(fetchPart));
  await started;
  wanted.forEach((name, i) => install(name, buffers[i]));
}

/**
 * An import statement cannot wait for a promise.
 * @param {string} name
 */
function fetchNow(name) {
  const request = new XMLHttpRequest();
  const url = manifest.site + manifest.parts[name].file;
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`HTTP ${request.status} for ${url}`);
  return request.response;
}

const host = {
  missing,
  fetchNow,
  address: () => manifest.site,
  /** @type {(name: string, bytes: {toJs: () => Uint8Array<ArrayBuffer>}) => void} */
  install: (name, bytes) => install(name, bytes.toJs().buffer),
  /** @param {string[]} names */
  require: (...names) =>
    require(...names).catch((error) => {
      postMessage({ failure: reportOf(error) });
      throw error;
    }),
  /** @param {string} message */
  post: (message) => postMessage({ message }),
};

/** @param {BlobPart} code */
async function importCode(code) {
  const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

async function boot() {
  const scripts = [pieces.pyodide, pieces.emscripten].map((code) => code.then(importCode));
  const [loader, emscripten] = await Promise.all(scripts);
  return loadFromPieces(
    { wasm: pieces.wasm, loader, emscripten },
    {
      indexURL: manifest.site,
      lockFileContents: { info: manifest.info, packages: {} },
      env: { PYTHONPATH: manifest.library, PYTHONOPTIMIZE: "2" },
      stderr: console.error,
      /** @param {unknown} fileSystem */
      async fsInit(fileSystem) {
        FS = fileSystem;
        install("core", await pieces.core);
      },
    },
  );
}

async function start() {
  const first = missing("pydwz");
  const [pyodide, ...buffers] = await Promise.all([boot(), ...first.map(fetchPart)]);
  first.forEach((name, i) => install(name, buffers[i]));
  pyodide.registerJsModule("pydwz_host", host);
  pyodide.pyimport("pydwz_host");
  const module = pyodide.pyimport("pydwz.ui.worker");
  module.start();
  python = { call: module.call, installed: module.installed };
}

/** @param {Error} error */
const reportOf = (error) =>
  error.report ?? {
    kind: error instanceof SyntaxError ? "old" : "internal",
    detail: String(error.message),
  };

/** @param {typeof manifest} sent */
function receiveManifest(sent) {
  manifest = sent;
  started = start();
  started.then(
    () => postMessage({ ready: true }),
    (error) => postMessage({ fatal: reportOf(error) }),
  );
}

/**
 * Our packages outside the first stage are parts under their own names.
 * @param {string} target
 */
const partsOf = (target) =>
  Object.keys(manifest.parts).filter((name) => `${target.split(":")[0]}.`.startsWith(`${name}.`));

/** @param {string[]} targets */
async function provide(targets) {
  const wanted = targets.flatMap(partsOf);
  if (missing(...wanted).length) await require(...wanted);
}

/** @param {{target: string, argument: string, needs: string[], blobs: unknown[]}} call */
async function answer({ target, argument, needs, blobs }) {
  await provide([target, ...needs]);
  await started;
  return python.call(target, argument, ...blobs);
}

self.onmessage = ({ data }) => {
  if (data.manifest) return receiveManifest(data.manifest);
  if (data.piece) return receivePiece[data.piece](data.content);
  if (data.part) return receivePart(data);
  // The call that follows reports a failure.
  if (data.soon) return provide(data.soon).catch(() => {});
  answer(data).then(
    (result) => postMessage({ id: data.id, result }),
    (error) => postMessage({ id: data.id, failure: reportOf(error) }),
  );
};
