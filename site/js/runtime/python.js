// The page's line to Python, which runs in a worker. Nothing is downloaded before it is started.

/** @type {Map<number, Settlers<Json>>} */
const waiting = new Map();
/** @type {Set<(status: Status) => void>} */
const listeners = new Set();
/** @type {Set<(message: Json) => void>} */
const receivers = new Set();
/** @type {Map<string, Progress>} */
const downloads = new Map();
/** @type {Status} */
let status = { state: "idle" };
/** @type {Worker} */
let worker;
/** @type {Promise<void> | undefined} */
let launched;
/** @type {Promise<typeof import("./status.js")> | undefined} */
let display;
let ready = false;
/** @type {FailureReport | undefined} */
let fatal;
let lastId = 0;
/** @type {Promise<void> | undefined} */
let gate;

/**
 * `listener` hears {state: "idle" | "loading" | "ready" | "failed"}, now and at every change.
 * @param {(status: Status) => void} listener
 */
export function onStatus(listener) {
  listeners.add(listener);
  listener(status);
}

/**
 * `receiver` hears what Python posts of its own accord.
 * @param {(message: Json) => void} receiver
 */
export const onMessage = (receiver) => receivers.add(receiver);

export const isBusy = () => waiting.size > 0 || status.state === "loading";

/**
 * Until `promise` resolves, calls wait and nothing is downloaded.
 * @param {Promise<unknown>} promise
 */
export function holdUntil(promise) {
  gate = promise.then(() => (gate = undefined));
}

/** @param {Status} next */
function publish(next) {
  status = next;
  listeners.forEach((listener) => listener(status));
}

/** @param {FailureReport} failure */
export function showFailure(failure) {
  publish({ state: "failed", ...(fatal ?? failure) });
}

/** @param {Progress} [progress] */
export function showProgress(progress) {
  if (progress) downloads.set(progress.name, progress);
  // A failure stays until its file is tried again.
  const retried = progress?.loaded === 0 && progress.url === status.url && status.url;
  if (fatal || (status.state === "failed" && !retried)) return;
  /** @param {"loaded" | "size"} key */
  const sum = (key) => [...downloads.values()].reduce((total, each) => total + each[key], 0);
  const [loaded, size] = [sum("loaded"), sum("size")];
  if (!ready || loaded < size) return publish({ state: "loading", loaded, size });
  downloads.clear();
  publish({ state: "ready" });
}

/** @param {FailureReport} report */
const errorOf = (report) => Object.assign(new Error(report.detail || report.kind), { report });

/** @param {FailureReport} failure */
function giveUp(failure) {
  const cause = (fatal = fatal?.kind === "policy" ? fatal : failure);
  showFailure(cause);
  display?.catch(() => window.pydwzGuard?.(new URL("status.js", import.meta.url).href));
  waiting.forEach(({ reject }) => reject(errorOf(cause)));
  waiting.clear();
}

/** @param {string} part */
async function deliver(part) {
  try {
    const buffer = await (await import("./parts.js")).download(part, showProgress);
    worker.postMessage({ part, buffer }, [buffer]);
  } catch (error) {
    worker.postMessage({ part, failure: error.report ?? { kind: "network" } });
  }
}

/** @param {MessageEvent} event */
function receive({ data }) {
  if (data.wanted) return deliver(data.wanted);
  if (data.message) return receivers.forEach((receiver) => receiver(JSON.parse(data.message)));
  if (data.fatal) return giveUp(data.fatal);
  if (data.ready) ready = true;
  if (data.ready || data.progress) return showProgress(data.progress);
  const caller = waiting.get(data.id);
  waiting.delete(data.id);
  if (data.failure) {
    showFailure(data.failure);
    return caller?.reject(errorOf(data.failure));
  }
  if (status.kind === "internal" && !fatal) publish({ state: "ready" });
  caller?.resolve(JSON.parse(data.result));
}

/** @param {string} name */
export function load(name) {
  const url = import.meta.resolve(`../${name}`);
  return import(url).catch((error) => {
    throw errorOf({
      kind: error instanceof SyntaxError ? "old" : navigator.onLine ? "missing" : "network",
      url,
    });
  });
}

export const loadViews = () =>
  load("views/views.js").catch((error) => {
    showFailure(error.report);
    throw error;
  });

async function launch() {
  // parts.js imports the manifest, so it fails too if that is the missing one.
  const manifest = load("runtime/manifest.js");
  const [{ startWorker }] = await Promise.all([load("runtime/parts.js"), manifest]).catch((error) =>
    manifest.then(() => Promise.reject(error)),
  );
  worker = startWorker(showProgress, (/** @type {Required<Error>} */ error) =>
    giveUp(error.report),
  );
  worker.onmessage = receive;
  // Browsers give no reason when a policy forbids the worker.
  worker.onerror = ({ message }) =>
    (ready ? showFailure : giveUp)({ kind: message ? "internal" : "policy", detail: message });
}

export function start() {
  if (gate) return void gate.then(start);
  if (display) return;
  display = import("./status.js");
  display.then(
    ({ draw }) => onStatus(draw),
    () => fatal && giveUp(fatal),
  );
  startUnseen();
}

// Draws nothing, so it may run before the page is there.
export function startUnseen() {
  if (launched || fatal) return;
  if (!self.WebAssembly || !self.DecompressionStream || !import.meta.resolve)
    return giveUp({ kind: "old" });
  // A request that the host's policy forbids would otherwise look like a bad connection.
  addEventListener("securitypolicyviolation", ({ blockedURI: url, violatedDirective: detail }) => {
    if (!ready && url.startsWith(new URL("../..", import.meta.url).href))
      giveUp({ kind: "policy", url, detail });
  });
  showProgress();
  launched = launch().catch((error) =>
    giveUp(error.report ?? { kind: "policy", detail: error.message }),
  );
}

/**
 * While Python boots, the worker hears no call, and so would fetch its modules late.
 * @param {string[]} soon
 */
export const foresee = (soon) => launched?.then(() => worker?.postMessage({ soon }));

/**
 * Calls the Python function "module:name" with JSON data and resolves to its result.
 * A failure is shown in #status and rejects. `needs` names further modules to download first;
 * `blobs` are ArrayBuffers, which Python gets as further arguments.
 * @param {string} target
 * @param {Json} [argument]
 * @param {{needs?: string[], blobs?: any[]}} [options]
 * @returns {Promise<Json>}
 */
export function call(target, argument = {}, { needs = [], blobs = [] } = {}) {
  if (gate) return gate.then(() => call(target, argument, { needs, blobs }));
  start();
  if (fatal) return Promise.reject(errorOf(fatal));
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    const message = { id: lastId, target, argument: JSON.stringify(argument), needs, blobs };
    launched?.then(() => worker?.postMessage(message, blobs.filter(Boolean)));
  });
}
