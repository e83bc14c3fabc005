// What each tab does once the data is erased, whichever tab erased it.
import { currentView, fragment, viewKeys } from "../link.js";

export async function eraseWebStorage() {
  for (const storage of [localStorage, sessionStorage]) {
    for (const name of Object.keys(storage)) if (name.startsWith("pydwz")) storage.removeItem(name);
  }
}

// Only a new page is sure to remember nothing. The address holds entries too, but not the simulator's.
export async function startAfresh() {
  await Promise.allSettled([eraseWebStorage()]);
  const view = currentView();
  history.replaceState(null, "", fragment(view, view === "simulator" ? viewKeys() : {}));
  location.reload();
}
