// The address's fragment, which holds the state and is never sent to a server.

const PAGE_KEYS = ["lang", "embed", "accent", "theme"];
/** @type {Record<string, Keys>} */
const remembered = {};
/** @type {number | undefined} */
let pending;
/** @type {(() => void) | undefined} */
let writePending;

/** @param {string} [query] */
export const keysOf = (query) => Object.fromEntries(new URLSearchParams(query));
export const readLink = () => keysOf(location.hash.slice(1));
// One player's future is a section of its own, and in the link a model of the simulator.
const FUTURE = { view: "simulator", model: "player" };
export function currentView() {
  const { view = "calculator", model = "" } = readLink();
  return view === FUTURE.view && model.trim().toLowerCase() === FUTURE.model ? "future" : view;
}

/**
 * @param {Keys} keys
 * @param {(key: string) => boolean} wanted
 */
const pick = (keys, wanted) =>
  Object.fromEntries(Object.entries(keys).filter(([key]) => wanted(key)));

// The keys that belong to the view, not to the page around it.
export const viewKeys = (keys = readLink()) =>
  pick(keys, (key) => key !== "view" && !PAGE_KEYS.includes(key));
export const pageKeys = () => pick(readLink(), (key) => PAGE_KEYS.includes(key));

/**
 * @param {string} view
 * @param {Keys} [keys]
 * @param {Keys} [page]
 */
export function fragment(view, keys = remembered[view], page = pageKeys()) {
  const named = view === "future" ? FUTURE : view !== "calculator" && { view };
  const all = new URLSearchParams({ ...named, ...keys, ...page });
  return `#${String(all).replace(/%(2C|2F|3A|3B)/g, decodeURIComponent)}`;
}

/**
 * @param {string} view
 * @param {Keys} keys
 */
export function remember(view, keys) {
  writePending = undefined;
  remembered[view] = keys;
}

/**
 * Safari allows only so many changes of address, so typing waits for a pause.
 * @param {string} view
 * @param {Keys} keys
 * @param {() => void} [written]
 */
export function writeLink(view, keys, written = () => {}) {
  remembered[view] = keys;
  if (view !== currentView()) return;
  clearTimeout(pending);
  const asked = location.hash;
  writePending = () => {
    writePending = undefined;
    if (location.hash !== asked) return;
    history.replaceState(history.state, "", fragment(view));
    written();
  };
  pending = setTimeout(currentAddress, 150);
}

// With what was typed just now, without waiting for the pause.
export function currentAddress() {
  writePending?.();
  return location.href;
}

// A click may lead on from the address, or to what it still shows, which would change nothing.
addEventListener("click", currentAddress, true);
