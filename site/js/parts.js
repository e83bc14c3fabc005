// Downloads the parts that the build made. Used by the worker and by the page.
import { parts } from "./manifest.js";

export class Failure extends Error {
  // `kind` is a key of the messages in status.js.
  constructor(kind, detail = "", url = "") {
    super(`${kind}: ${url} ${detail}`);
    this.report = { kind, detail: String(detail), url };
  }
}

export const urlOf = (name) => new URL(`../${parts[name].file}`, import.meta.url).href;

// Hands the unpacked part to `read` as a Response while it arrives.
export async function download(name, onProgress, read = (response) => response.arrayBuffer()) {
  const url = urlOf(name);
  const { size } = parts[name];
  let loaded = 0;
  let stage = "network";
  onProgress({ name, loaded, size });
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Failure("missing", `HTTP ${response.status}`, url);
    const reader = response.body.getReader();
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

// Runs a downloaded script through `run`, which gets its address.
export async function runScript(name, onProgress, run = (url) => import(url)) {
  const code = new Blob([await download(name, onProgress)], { type: "text/javascript" });
  const url = URL.createObjectURL(code);
  try {
    return await run(url);
  } catch (error) {
    throw new Failure(error instanceof SyntaxError ? "old" : "policy", error, urlOf(name));
  } finally {
    URL.revokeObjectURL(url);
  }
}
