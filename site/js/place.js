// Where the user was. A visit without a link of its own goes on there.
import { currentView, fragment, pageKeys, readLink, remember, viewKeys } from "./link.js";
import { byId, orNull } from "./page.js";

const NAME = "pydwz-place";
/** @type {{view?: string, keys: Record<string, Record<string, string>>}} */
const place = { keys: {}, ...orNull(() => JSON.parse(localStorage[NAME])) };
// Merely looking at a link writes nothing.
let hasActed = false;

/**
 * A section's `data-resume` names the keys that say where one is. Others may start something.
 * @param {string} view
 * @param {Record<string, string>} keys
 */
export function notePlace(view, keys) {
  if (!hasActed) return;
  const named = byId(view)?.dataset.resume?.split(" ") ?? [];
  place.view = currentView();
  place.keys[view] = Object.fromEntries(
    Object.entries(keys).filter(([key]) => named.includes(key)),
  );
  orNull(() => localStorage.setItem(NAME, JSON.stringify(place)));
}

export function resume() {
  for (const [view, keys] of Object.entries(place.keys)) remember(view, keys);
  const isPlain = Object.keys(readLink()).length === Object.keys(pageKeys()).length;
  // A reloaded calculator stays, wherever another tab has been since.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (isPlain && place.view && arrival?.type === "navigate")
    history.replaceState(history.state, "", fragment(place.view));
  const noteFirstUse = () => {
    hasActed = true;
    notePlace(currentView(), viewKeys());
  };
  addEventListener("click", noteFirstUse, { once: true, capture: true });
}
