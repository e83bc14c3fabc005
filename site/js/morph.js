// Brings elements in line with new markup, touching only what differs.

// Fields whose value the user has changed, with the value that Python last heard of.
const touched = new WeakMap();

export const noteTyping = (field) => touched.has(field) || touched.set(field, undefined);
export const noteReported = (field) => touched.set(field, field.value);

const keyOf = (node) =>
  node.nodeType === Node.ELEMENT_NODE
    ? `${node.nodeName} ${node.getAttribute("id")} ${node.getAttribute("data-action")}`
    : node.nodeName;

function patchAttributes(old, fresh) {
  // A <details> stays as the user left it, unless the markup itself changes its mind.
  const keepOpen = old.localName === "details" && old.dataset.opened === fresh.dataset.opened;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name) || (keepOpen && name === "open")) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function patchChildren(parent, fresh) {
  const spare = new Map();
  for (let node = parent.lastChild; node; node = node.previousSibling) {
    const key = keyOf(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const old = spare.get(keyOf(node))?.pop();
    if (old && !old.isEqualNode(node)) patchNode(old, node);
    return old ?? node;
  });
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function patchNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.data = fresh.data);
  patchAttributes(old, fresh);
  patchChildren(old, fresh);
}

const declared = (field) =>
  field.localName === "select"
    ? ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value
    : /checkbox|radio/.test(field.type)
      ? field.defaultChecked
      : field.defaultValue;

// Once touched, a field no longer follows its attributes. Typing that Python has not heard of
// yet is kept; so is a field without an action, until its markup changes.
function follow(field, before, focused) {
  const value = declared(field);
  if (typeof value === "boolean") {
    if (value !== before || field.closest("[data-action]:not(form)")) field.checked = value;
    return;
  }
  const heard = touched.get(field) === field.value;
  const changed = value !== before;
  const follows = field === focused ? changed && (heard || !field.dataset.action) : changed || heard;
  if (follows && field.type !== "file" && field.value !== value) field.value = value;
}

export function patchInto(container, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  for (const details of template.content.querySelectorAll("details[open]")) details.dataset.opened = "";
  const root = container.getRootNode();
  const focused = root.activeElement;
  const fields = [...container.querySelectorAll("input, select, textarea")]
    .filter((field) => touched.has(field) || field.type === "radio")
    .map((field) => [field, declared(field)]);

  patchChildren(container, template.content);

  fields.forEach(([field, before]) => follow(field, before, focused));
  if (focused && root.activeElement !== focused) {
    const heir = focused.isConnected ? focused : root.getElementById(focused.id);
    // With no heir, the keyboard at least stays where it was in the page.
    if (!heir) container.tabIndex = -1;
    (heir ?? container).focus({ preventScroll: true });
  }
}
