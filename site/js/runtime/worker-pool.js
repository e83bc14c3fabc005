// Further workers for the simulator's experiments. pydwz/ui/simulator/worker_pool.py is the other end.
import { download, startWorker } from "./parts.js";
import { call } from "./python.js";

const PLAY = "pydwz.sim.remote:play";
const hired = new Set();
let lastHelper = 0;
const silently = () => {};

// Each worker is a Python of its own. A device that does not tell its memory may be a phone.
const room = () =>
  Math.min(
    (navigator.hardwareConcurrency || 1) - 1,
    /** @type {any} */ (navigator).deviceMemory >= 8 ? 3 : 1,
  );

/** @param {number} pool */
async function help(pool) {
  const helper = ++lastHelper;
  /** @param {Json} result */
  const next = (result) =>
    call("pydwz.ui.simulator.worker_pool:next_task", { pool, helper, result });
  /** @type {{pool: number, leave: (reason?: unknown) => void}} */
  const post = { pool, leave: silently };
  const gone = new Promise((_, reject) => (post.leave = reject));
  hired.add(post);
  /** @type {Worker | undefined} */
  let worker;
  try {
    worker = startWorker(silently, post.leave);
    /** @type {(result: Json) => void} */
    let answer;
    worker.onerror = (event) => {
      event.preventDefault();
      post.leave();
    };
    worker.onmessage = ({ data }) => {
      if (data.wanted)
        download(data.wanted, silently).then(
          (buffer) => worker?.postMessage({ part: data.wanted, buffer }, [buffer]),
          post.leave,
        );
      else if (data.fatal || data.failure) post.leave();
      else if (data.id) answer(JSON.parse(data.result));
    };
    let task = null;
    do {
      worker.postMessage({
        id: 1,
        target: PLAY,
        argument: JSON.stringify(task),
        needs: [],
        blobs: [],
      });
      task = await next(await Promise.race([gone, new Promise((resolve) => (answer = resolve))]));
    } while (task);
  } catch {
    // The page's own Python does what this one leaves undone.
  } finally {
    hired.delete(post);
    worker?.terminate();
  }
}

/** @param {{pool: number, hire: boolean}} order */
export function obey({ pool, hire }) {
  for (const post of hired) if (post.pool === pool && !hire && hired.delete(post)) post.leave();
  while (hire && hired.size < room()) help(pool);
}
