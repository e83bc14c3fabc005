// Opens and closes the sheets, of which the menu is one: <dialog class="sheet">.
import { addComponents, byId } from "./page.js";

const LEAVES_MENU = "#menu :is(button, a):not([data-stays], [data-stays] *)";

/** @param {string} id */
export async function openSheet(id) {
  await addComponents();
  const sheet = byId(id);
  if (!sheet || sheet.open) return;
  closeSheets();
  sheet.showModal();
  sheet.dispatchEvent(new Event("pydwz-opened"));
}

export function closeSheets() {
  for (const sheet of document.querySelectorAll(".sheet[open]")) sheet.close();
}

/** @param {MouseEvent} event */
function isOnBackdrop({ target, clientX: x, clientY: y, detail }) {
  if (!(detail && target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

// Text that is selected by dragging out of a sheet also ends in a click on the backdrop.
let beganOnBackdrop = false;
addEventListener("mousedown", (event) => (beganOnBackdrop = isOnBackdrop(event)));
addEventListener("click", (event) => {
  const opener = event.target?.closest?.("[data-opens]");
  const closer = event.target?.closest?.(`[data-closes], ${LEAVES_MENU}`);
  if (opener) openSheet(opener.dataset.opens);
  else if (closer || (beganOnBackdrop && isOnBackdrop(event))) closeSheets();
});
// A file picker must outlive its own click.
addEventListener("change", ({ target }) => target?.matches?.("#menu [type=file]") && closeSheets());
