// A double tap acts once.
const ACTS_ONCE =
  ":is(button, summary, a[href], [data-action]):not(input, select, textarea, form, details, fieldset, [data-repeat])";
const DOUBLE_TAP = { milliseconds: 450, pixels: 30 };
/** @type {MouseEvent | undefined} */
let lastTap;
let isTouch = false;

/**
 * The second half of a double tap would hit whatever the first has put under the finger. Not all phones count taps.
 * @param {MouseEvent} event
 */
function dropSecondTap(event) {
  const { detail, timeStamp, clientX, clientY } = event;
  const isSecond = (/** @type {MouseEvent} */ first) =>
    Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP.pixels &&
    (detail > 1 || (isTouch && timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds));
  if (detail && lastTap && isSecond(lastTap)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (detail && event.type === "click") {
    lastTap = event.composedPath()[0].closest?.(ACTS_ONCE) ? event : undefined;
  }
}

addEventListener("mousedown", dropSecondTap, true);
addEventListener("click", dropSecondTap, true);
addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
addEventListener("beforeinput", () => (lastTap = undefined), true);
