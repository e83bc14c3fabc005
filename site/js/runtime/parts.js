// Downloads the parts that the build made, and starts the worker with the first of them.
import { info, library, parts, workerSource } from "./manifest.js";

const EMPTY_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);

class Failure extends Error {
  /**
   * `kind` is a key of the messages in status.js.
   * @param {string} kind
   * @param {unknown} [detail]
   * @param {string} [url]
   */
  constructor(kind, detail = "", url = "") {
    super(`${kind}: ${url} ${detail}`);
    this.report = { kind, detail: String(detail), url };
  }
}

/** @param {string} name */
const urlOf = (name) => new URL(`../../${parts[name].file}`, import.meta.url).href;

/**
 * Hands the unpacked part to `read` as a Response while it arrives.
 * @param {string} name
 * @param {(progress: Progress) => void} onProgress
 * @param {(response: Response) => Promise<any>} [read]
 */
export async function download(name, onProgress, read = (response) => response.arrayBuffer()) {
  const url = urlOf(name);
  const { size } = parts[name];
  let loaded = 0;
  let stage = "network";
  onProgress({ name, loaded, size, url });
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Failure("missing", `HTTP ${response.status}`, url);
    if (response.headers.has("Pydwz-Unpacked")) return await read(response);
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    const counted = new ReadableStream({
      async pull(controller) {
        const { done, value } = await reader.read().catch((error) => {
          stage = "network";
          throw error;
        });
        if (done) return controller.close();
        loaded += value.length;
        onProgress({ name, loaded: Math.min(loaded, size - 1), size });
        controller.enqueue(value);
      },
    });
    stage = "damaged";
    const unpacked = counted.pipeThrough(new DecompressionStream("gzip"));
    return await read(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(error instanceof WebAssembly.CompileError ? "old" : stage, error, url);
  } finally {
    onProgress({ name, loaded: size, size });
  }
}

/** @param {BlobPart} code */
export const scriptUrl = (code) =>
  URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

/**
 * Made from a blob, the worker is bound by the page's Content-Security-Policy. But Firefox then
 * keeps its imports from the service worker, so it has none.
 * @param {(progress: Progress) => void} onProgress
 * @param {(error: Required<Error>) => void} onFailure
 */
export function startWorker(onProgress, onFailure) {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch (error) {
    throw new Failure("policy", error);
  }
  const worker = new Worker(scriptUrl(workerSource), { type: "module" });
  worker.postMessage({
    manifest: { info, library, parts, site: new URL("../..", import.meta.url).href },
  });
  // The small parts come first, so that the worker reads them while the large one is unpacked.
  for (const piece of ["pyodide", "emscripten", "core", "wasm"]) {
    /** @type {((response: Response) => Promise<WebAssembly.Module>) | undefined} */
    const read =
      piece === "wasm" ? (response) => WebAssembly.compileStreaming(response) : undefined;
    download(piece, onProgress, read).then(
      (content) => worker.postMessage({ piece, content }, read ? [] : [content]),
      onFailure,
    );
  }
  return worker;
}
