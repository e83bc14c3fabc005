// The list of games: rows, keys and focus. What the texts mean is for Python to say.

export const list = document.getElementById("games");
const KEYS = { 1: "g", "+": "g", g: "g", 5: "r", "=": "r", r: "r", 0: "v", "-": "v", v: "v", k: "k" };
// Only decides where Enter takes the cursor: to the result, or past a text that holds its own.
const WANTS_RESULT = /^\s*(\d*(\s*-\s*\d+)?|o)\s*$/i;

export const fieldOf = (row, name) => row.querySelector(`[data-field="${name}"]`);
const buttonsOf = (row) => row.querySelectorAll("[aria-pressed]");
const hasOpponent = (row) => Boolean(fieldOf(row, "dwz").value || fieldOf(row, "elo").value);
const isEmpty = (row) => !hasOpponent(row) && !readRow(row).result;
const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));
const fit = (field) => field.classList.toggle("long", field.value.length > 9 || field.value.includes("\n"));

export const readRow = (row) => ({
  dwz: fieldOf(row, "dwz").value,
  elo: fieldOf(row, "elo").value,
  result: row.querySelector('[aria-pressed="true"]')?.value ?? "",
  pressedLast: row.hasAttribute("data-pressed-last"),
});

function writeRow(row, { dwz = "", elo = "", result = "", pressedLast = false }) {
  row.toggleAttribute("data-pressed-last", pressedLast);
  for (const [name, text] of Object.entries({ dwz, elo })) {
    const field = fieldOf(row, name);
    if (field.value !== text) field.value = text;
    fit(field);
  }
  buttonsOf(row).forEach((button) => button.setAttribute("aria-pressed", button.value === result));
}

function newRow(values) {
  const row = list.lastElementChild.cloneNode(true);
  row.querySelectorAll(".error").forEach((error) => error.remove());
  for (const field of row.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
  row.querySelector(".remark").textContent = "";
  writeRow(row, values);
  return row;
}

export function keepSpareRow() {
  if (!isEmpty(list.lastElementChild)) list.append(newRow({}));
}

export function expandRow(row, [first, ...more]) {
  writeRow(row, first);
  row.after(...more.map(newRow));
}

export const writeRows = (rows) => list.replaceChildren(...[...rows, {}].map(newRow));

function focusNext(row) {
  keepSpareRow();
  const next = row.nextElementSibling ?? row;
  const { dwz, elo } = readRow(row);
  fieldOf(next, elo && !dwz ? "elo" : "dwz").focus();
  if (!isEmpty(next)) document.activeElement.select();
}

function setResult(row, result) {
  writeRow(row, { ...readRow(row), result, pressedLast: true });
  changed();
}

export function removeRow(row) {
  row.nextElementSibling.querySelector(".results").focus();
  row.remove();
  changed();
}

function leave(field) {
  const row = field.closest("li");
  const elo = fieldOf(row, "elo");
  if (!hasOpponent(row)) return;
  if (!WANTS_RESULT.test(field.value)) focusNext(row);
  else if (field !== elo && elo.offsetParent) elo.focus();
  else row.querySelector(".results").focus();
}

list.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const row = target.closest("li");
  if (event.ctrlKey || event.metaKey || event.altKey || !target.closest(".results")) return;
  const result = KEYS[key.toLowerCase()];
  if (result || (key === "Enter" && target.matches(".results"))) {
    event.preventDefault();
    if (result) setResult(row, result);
    focusNext(row);
  } else if (key === "Backspace" || key === "Delete") {
    setResult(row, "");
  }
});

// Phones' keyboards do not always send a key for Enter, but they all ask for a line break.
list.addEventListener("beforeinput", (event) => {
  if (!["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
  event.preventDefault();
  leave(event.target);
});

list.addEventListener("input", ({ target, inputType }) => {
  keepSpareRow();
  if (target === list) return;
  target.closest("li").removeAttribute("data-pressed-last");
  fit(target);
  if (inputType === "insertFromPaste" && !WANTS_RESULT.test(target.value)) leave(target);
});

// Tapping a result must not close the number pad.
list.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());

list.addEventListener("click", ({ target }) => {
  const row = target.closest("li");
  if (target.matches("[aria-pressed]")) {
    const pressed = target.getAttribute("aria-pressed") === "true";
    const typing = row.contains(document.activeElement) && hasOpponent(row);
    setResult(row, pressed ? "" : target.value);
    if (!pressed && typing && isEmpty(row.nextElementSibling)) focusNext(row);
  }
});
