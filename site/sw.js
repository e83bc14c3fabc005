// Keeps the whole site for use offline. A new version takes over only once it is complete.

// Each file's SHA-256, filled in by the build.
/** @type {Record<string, string>} */
const FILES = {};
const { scope } = registration;
const CACHE = `pydwz ${scope}`;

/**
 * Python itself is kept unpacked. That spares every visit the work, and Chromium keeps the code that
 * it compiles only for a response that comes straight from a cache. See `download` in js/runtime/parts.js.
 * @param {string} file
 */
const isWasm = (file) => file.startsWith("parts/wasm-");

/** @param {Uint8Array<ArrayBuffer>} bytes */
function unpacked(bytes) {
  const body = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, {
    headers: { "Content-Type": "application/wasm", "Pydwz-Unpacked": "1" },
  });
}

/**
 * All versions share one cache, so an unchanged file is never fetched again.
 * @param {string} file
 */
const keyOf = (file) => `${scope}${file}?${FILES[file]}${isWasm(file) ? "-unpacked" : ""}`;

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A half-finished upload must not be stored. But hosts and webmasters add to pages, which
 * therefore carry their hash inside, and FTP programs change line endings.
 * @param {string} file
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
async function isIntact(file, bytes) {
  if (file.endsWith(".html")) return new TextDecoder().decode(bytes).includes(FILES[file]);
  if ((await sha256(bytes)) === FILES[file]) return true;
  return (await sha256(bytes.filter((byte) => byte !== 13))) === FILES[file];
}

/**
 * @param {Cache} cache
 * @param {string} file
 */
async function store(cache, file) {
  if (await cache.match(keyOf(file))) return;
  // The page may just have loaded this file, so the browser's own cache is asked first.
  for (const mode of /** @type {const} */ (["force-cache", "reload"])) {
    const response = await fetch(scope + file, { cache: mode });
    const bytes = new Uint8Array(await response.arrayBuffer());
    if (!response.ok || !(await isIntact(file, bytes))) continue;
    if (isWasm(file)) return cache.put(keyOf(file), unpacked(bytes));
    const headers = new Headers(response.headers);
    for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
    return cache.put(keyOf(file), new Response(bytes, { headers }));
  }
  throw new Error(`${file} is missing or belongs to another version`);
}

async function storeAll() {
  const cache = await caches.open(CACHE);
  const queue = Object.keys(FILES);
  const work = async () => {
    for (let file = queue.pop(); file; file = queue.pop()) await store(cache, file);
  };
  await Promise.all([work(), work(), work()]);
}

async function dropOthers() {
  // Opening would bring back a cache that the user has erased.
  if (!(await caches.has(CACHE))) return;
  const cache = await caches.open(CACHE);
  const current = new Set(Object.keys(FILES).map(keyOf));
  const stale = (await cache.keys()).filter(({ url }) => !current.has(url));
  await Promise.all(stale.map((request) => cache.delete(request)));
}

addEventListener("install", (event) => event.waitUntil(storeAll()));
addEventListener("activate", (event) => event.waitUntil(dropOthers().then(() => clients.claim())));

addEventListener("fetch", (event) => {
  const path = event.request.url.split(/[?#]/)[0];
  const file = path.slice(scope.length) || "index.html";
  if (event.request.method !== "GET" || !path.startsWith(scope) || !Object.hasOwn(FILES, file))
    return;
  // Whoever packs the site into a zip needs the files as the host has them now.
  if (event.request.url.endsWith("?served")) return;
  const stored = caches.match(keyOf(file), { cacheName: CACHE }).catch(() => undefined);
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});

// Other tabs still run the old version, and would break. So unasked, only a lone tab switches.
addEventListener("message", (event) => {
  const switchOver = async () => {
    const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
    const alone = tabs.filter(({ url }) => url.startsWith(scope)).length <= 1;
    if (alone || event.data === "now") await skipWaiting();
  };
  event.waitUntil(switchOver());
});
