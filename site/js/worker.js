// Starts Python and answers the page's calls. pydwz/ui/worker.py is Python's end.
import { info, library, parts } from "./manifest.js";
import { Failure, download, runScript, urlOf } from "./parts.js";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
const downloads = new Map();
const deliveries = new Map();
const installed = new Set();
let FS;
let python;

let lastReport = 0;
function onProgress(progress) {
  const midway = progress.loaded > 0 && progress.loaded < progress.size;
  if (midway && performance.now() - lastReport < 50) return;
  lastReport = performance.now();
  postMessage({ progress });
}

// The parts that `names` stand for, with all that they need, less those we have.
function missing(...names) {
  const all = new Set(names);
  for (const name of all) {
    if (!parts[name]) throw new Error(`No such part: ${name}`);
    parts[name].needs.forEach((need) => all.add(need));
  }
  return [...all].filter((name) => !installed.has(name));
}

// The page downloads and unpacks these parts, so that Python can work meanwhile.
function fetchPart(name) {
  if (!downloads.has(name)) {
    downloads.set(name, runtime.then(() => new Promise((resolve, reject) => {
      deliveries.set(name, { resolve, reject });
      postMessage({ wanted: name });
    })));
    onProgress({ name, loaded: 0, size: parts[name].size });
  }
  return downloads.get(name);
}

function receivePart({ part, buffer, failure }) {
  const { resolve, reject } = deliveries.get(part);
  deliveries.delete(part);
  if (!failure) return resolve(buffer);
  downloads.delete(part);
  reject(new Failure(failure.kind, failure.detail, failure.url));
}

// The layout is that of `pack` in pydwz/bundle/parts.py.
function install(name, buffer) {
  if (installed.has(name)) return;
  let at = 4 + new DataView(buffer).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, at - 4)));
  const folders = new Set();
  for (const [file, size] of index) {
    const path = `${library}/${file}`;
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

async function require(...names) {
  const wanted = missing(...names);
  const buffers = await Promise.all(wanted.map(fetchPart));
  await started;
  wanted.forEach((name, i) => install(name, buffers[i]));
}

// An import statement cannot wait for a promise.
function fetchNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", urlOf(name), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Failure("missing", `HTTP ${request.status}`, urlOf(name));
  return request.response;
}

const host = {
  missing,
  fetchNow,
  install: (name, bytes) => install(name, bytes.toJs().buffer),
  require: (...names) => require(...names).catch((error) => {
    postMessage({ failure: error.report });
    throw error;
  }),
  post: (message) => postMessage({ message }),
};

// Pyodide fetches its files itself and hangs if that fails. So it is handed ours instead.
async function loadPyodideFrom(wasm, loader, emscripten, core) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async () => new Response("");
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const instantiating = WebAssembly.instantiate(wasm, imports);
        instantiating.catch(reject);
        return { module: wasm, instance: await instantiating };
      };
      loader.loadPyodide({
        indexURL: new URL("../parts/", import.meta.url).href,
        createPyodideModule(settings) {
          self.fetch = fetch;
          return emscripten.default(settings);
        },
        lockFileContents: { info, packages: {} },
        env: { PYTHONPATH: library, PYTHONOPTIMIZE: "2" },
        stderr: console.error,
        fsInit(fileSystem) {
          FS = fileSystem;
          install("core", core);
        },
      }).then(resolve, reject);
    });
  } finally {
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

// What Python needs to start has the line to itself; the rest arrives while it starts.
async function fetchRuntime() {
  await WebAssembly.compile(EMPTY_MODULE).catch((error) => {
    throw new Failure("policy", error);
  });
  return Promise.all([
    download("wasm", onProgress, (response) => WebAssembly.compileStreaming(response)),
    runScript("pyodide", onProgress),
    runScript("emscripten", onProgress),
    download("core", onProgress),
  ]);
}

async function start() {
  const first = missing("pydwz");
  const booted = runtime.then((pieces) => loadPyodideFrom(...pieces));
  const [pyodide, ...buffers] = await Promise.all([booted, ...first.map(fetchPart)]);
  first.forEach((name, i) => install(name, buffers[i]));
  pyodide.registerJsModule("pydwz_host", host);
  pyodide.pyimport("pydwz_host");
  const module = pyodide.pyimport("pydwz.ui.worker");
  module.start(FS.readFile(`${library}/pydwz/ui/parts.json`, { encoding: "utf8" }));
  python = { call: module.call, installed: module.installed };
}

// A request that the host's policy forbids would otherwise look like a bad connection.
addEventListener("securitypolicyviolation", ({ blockedURI, violatedDirective }) => {
  const ours = blockedURI.startsWith(new URL("..", import.meta.url));
  if (ours) postMessage({ fatal: { kind: "policy", url: blockedURI, detail: violatedDirective } });
});

const runtime = fetchRuntime();
const started = start();
const reportOf = (error) => error.report ?? { kind: "internal", detail: String(error.message) };
started.then(
  () => postMessage({ ready: true }),
  (error) => postMessage({ fatal: reportOf(error) }),
);

// Our packages outside the first stage are parts under their own names.
const partsOf = (target) =>
  Object.keys(parts).filter((name) => `${target.split(":")[0]}.`.startsWith(`${name}.`));

async function answer({ target, argument, needs, blobs }) {
  const wanted = [target, ...needs].flatMap(partsOf);
  if (missing(...wanted).length) await require(...wanted);
  await started;
  return python.call(target, argument, ...blobs);
}

onmessage = ({ data }) => {
  if (data.part) return receivePart(data);
  answer(data).then(
    (result) => postMessage({ id: data.id, result }),
    (error) => postMessage({ id: data.id, failure: reportOf(error) }),
  );
};
