// Shows Panel views. pydwz/ui/panel_kit/bridge.py is the other end.
import * as device from "./device.js";
import { listen } from "./events.js";
import { addStyles, findDeep, loadBokeh } from "./panes.js";
import { call, onMessage, showFailure } from "./python.js";

const KIT = "pydwz.ui.panel_kit";
const places = new Map();
const views = new Map();
let lastView = 0;

const fingerprint = (params) => JSON.stringify(Object.entries(params ?? {}).sort());

// The link's own keys, such as `view` and `lang`, are the shell's business.
function viewKeys(params) {
  if (params instanceof URLSearchParams) params = Object.fromEntries(params);
  if (params?.constructor !== Object) return params;
  const { view, lang, embed, accent, theme, ...own } = params;
  return own;
}

class View {
  id = ++lastView;
  accepts = {};
  // Orders are carried out in turn, and only once Bokeh is there.
  queue = loadBokeh();

  constructor(place, target, lang, params) {
    Object.assign(this, { place, target, lang, params });
    views.set(this.id, this);
  }

  send(method, message, blobs) {
    return call(`${KIT}.bridge:${method}`, { view: this.id, ...message }, { blobs });
  }

  async draw(json) {
    const { Document } = Bokeh.require("document");
    const { add_document_standalone } = Bokeh.require("embed/standalone");
    this.place.drawn?.erase();
    this.place.drawn = this;
    this.document = Document.from_json(json);
    this.bokehViews = await add_document_standalone(this.document, this.place.stage);
  }

  erase() {
    this.document.clear();
    this.bokehViews.clear();
    this.place.stage.replaceChildren();
  }

  patch(patch) {
    this.document.apply_json_patch(patch);
  }

  accept(kind) {
    this.accepts[kind] = true;
  }

  setLink(keys) {
    this.params = keys;
    this.place.element.dispatchEvent(new CustomEvent("pydwz-link", { detail: keys, bubbles: true }));
  }

  async focus(id) {
    for (let frames = 0; frames < 30; frames++) {
      const element = findDeep(this.place.stage, `#${CSS.escape(id)}`);
      if (element?.getClientRects().length) {
        if (element.tabIndex < 0) element.tabIndex = -1;
        return element.focus();
      }
      await new Promise(requestAnimationFrame);
    }
  }

  fail(detail) {
    console.error(detail);
    showFailure({ kind: "internal", detail });
  }
}

// Storage waits for no drawing, and is done even if the view has closed since.
async function store(view, order, given, ticket) {
  if (view) view.stores = true;
  const answer = await device[order](...given).then((result) => ({ result }), (error) => ({ error: error.name }));
  call(`${KIT}.line:reply`, { ticket, ...answer });
  if (order !== "eraseAll") return;
  // Other views must not go on showing, and saving again, what was erased.
  for (const other of views.values()) if (other.stores && other !== view) other.send("update", { params: other.params });
}

onMessage(({ view: id, order, arguments: given, ticket }) => {
  const view = views.get(id);
  if (ticket) {
    store(view, order, given, ticket);
  } else if (view) {
    const owner = order in device ? device : view;
    view.queue = view.queue.then(() => owner[order](...given)).catch((error) => view.fail(error.stack));
  }
});

function placeFor(element) {
  if (!places.has(element)) {
    const stage = element.appendChild(document.createElement("div"));
    stage.className = "panel-stage";
    const place = { id: places.size, element, stage, turn: Promise.resolve() };
    listen(place);
    places.set(element, place);
  }
  return places.get(element);
}

async function mount(place, { target, lang, params }) {
  const old = place.view;
  if (old?.target === target && old.lang === lang) {
    if (fingerprint(old.params) === fingerprint(params)) return;
    old.params = params;
    if (await old.send("update", { params })) return;
  }
  if (old) {
    views.delete(old.id);
    old.send("unmount");
  }
  const view = (place.view = new View(place, target, lang, params));
  const name = target.split(/[.:]/)[2];
  const styled = addStyles(name);
  view.queue = Promise.all([view.queue, styled]);
  const message = { view: view.id, place: place.id, target, lang, params };
  place.element.setAttribute("aria-busy", "true");
  try {
    await Promise.all([view.queue, call(`${KIT}.bridge:mount`, message, { needs: [target] })]);
    await view.queue;
  } catch (error) {
    // So that the next `show` tries again.
    view.target = undefined;
    throw error;
  } finally {
    place.element.removeAttribute("aria-busy");
  }
}

// Shows the view that the Python function `target` ("module:name") creates, inside `element`.
// Called again, it does nothing, updates or rebuilds, as `lang` and `params` require.
export function show(element, target, { lang = document.documentElement.lang, params = {} } = {}) {
  const place = placeFor(element);
  const wish = (place.wish = { target, lang, params: viewKeys(params) });
  const done = place.turn.then(() => place.wish === wish && mount(place, wish));
  place.turn = done.catch(() => {});
  return done;
}
