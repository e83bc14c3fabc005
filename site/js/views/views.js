// Shows views. pydwz/ui/kit/bridge.py is the other end.
import * as device from "./device.js";
import { listen } from "./actions.js";
import { findDeep, morph, parse, unfoldTo } from "./morph.js";
import { parts } from "../runtime/manifest.js";
import { download } from "../runtime/parts.js";
import { call, foresee, onMessage, showFailure } from "../runtime/python.js";
import { addStyles } from "./styles.js";

/**
 * Where views are shown. `view` is the one mounted last, and `drawn` the one on show.
 * @typedef {object} Place
 * @property {number} id
 * @property {HTMLElement} element
 * @property {HTMLElement} stage
 * @property {HTMLElement} menu
 * @property {Promise<unknown>} turn
 * @property {View} [view]
 * @property {View} [drawn]
 * @property {Wish} [wish]
 */
/**
 * A Panel part.
 * @typedef {object} Part
 * @property {HTMLElement} element
 * @property {ReturnType<typeof loadPanes>} [panes]
 * @property {Promise<unknown>} [queue]
 * @property {Awaited<ReturnType<typeof import("./panes.js").embed>>} [shown]
 * @property {boolean} [isFilled]
 */
/** @typedef {{target: string, lang: string, keys: Keys}} Wish */

const places = new Map();
/** @type {Map<number, View>} */
const views = new Map();
let lastView = 0;

/** @param {Keys} keys */
const fingerprint = (keys) => JSON.stringify(Object.entries(keys).sort());
/** @param {string} target */
const nameOf = (target) => target.split(/[.:]/)[2];
const loadPanes = () => import("./panes.js").then((panes) => panes.loadBokeh().then(() => panes));

/**
 * @param {Place} place
 * @param {string} markup
 */
function paint(place, markup) {
  const page = parse(markup);
  const items = document.createElement("div");
  for (const template of page.querySelectorAll("template[data-menu]")) {
    items.append(template.content);
    template.remove();
  }
  morph(place.stage, page);
  morph(place.menu, items);
}

/** @param {Response} response */
const asText = (response) => response.text();

/**
 * Until Python draws, a link without keys shows what the build drew for it, if anything.
 * @param {Place} place
 * @param {Wish} wish
 */
async function foreshow(place, wish) {
  const name = nameOf(wish.target);
  const part = `first-${name}-${wish.lang}`;
  if (place.drawn || !Object.hasOwn(parts, part)) return;
  const [markup] = Object.keys(wish.keys).length
    ? [""]
    : await Promise.all([download(part, () => {}, asText), addStyles(name)]);
  if (place.drawn || place.wish !== wish) return;
  place.element.querySelector(":scope > .frame")?.toggleAttribute("hidden", Boolean(markup));
  if (markup) place.element.removeAttribute("aria-busy");
  paint(place, markup);
  for (const each of [place.stage, place.menu])
    for (const control of each.querySelectorAll("[data-action]")) control.disabled = true;
}

// The methods after `send` are orders from Python, as are the functions of device.js.
export class View {
  id = ++lastView;
  /** @type {string[]} */
  accepts = [];
  /** @type {Map<string, Part>} */
  parts = new Map();
  // A slot in a closed <details> has no size, and so loads nothing.
  slots = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) if (contentRect.width) this.request(target);
  });

  /**
   * @param {Place} place
   * @param {string} target
   * @param {string} lang
   * @param {Keys} keys
   */
  constructor(place, target, lang, keys) {
    this.place = place;
    this.target = target;
    this.lang = lang;
    this.keys = keys;
    // Orders are carried out in turn.
    this.queue = addStyles(nameOf(target));
    views.set(this.id, this);
  }

  /** @param {any} slot */
  async request(slot) {
    const name = slot.dataset.slot;
    if (this.parts.has(name)) return;
    /** @type {Part} */
    const part = { element: document.createElement("div") };
    part.element.dataset.part = name;
    this.parts.set(name, part);
    try {
      part.panes = loadPanes();
      await Promise.all([part.panes, this.send("fill", { slot: name }, { needs: ["panel"] })]);
    } catch {
      // The failure is on show. The next drawing tries again.
      this.parts.delete(name);
    }
  }

  hangParts() {
    this.slots.disconnect();
    for (const slot of this.place.stage.querySelectorAll("[data-slot]")) {
      const part = this.parts.get(slot.dataset.slot);
      if (!part?.isFilled) this.slots.observe(slot);
      else if (part.element.parentNode !== slot) slot.replaceChildren(part.element);
    }
  }

  close() {
    this.slots.disconnect();
    for (const part of this.parts.values()) part.shown?.close();
    for (const slot of this.place.stage.querySelectorAll("[data-slot]")) slot.replaceChildren();
  }

  /**
   * @param {string} method
   * @param {object} [message]
   * @param {Parameters<typeof call>[2]} [options]
   */
  async send(method, message = {}, options = {}) {
    const result = await call(
      `pydwz.ui.kit.bridge:${method}`,
      { view: this.id, ...message },
      options,
    ).catch((error) => {
      if (error.report?.kind === "internal") console.error(error.message);
      throw error;
    });
    await this.queue;
    return result;
  }

  /** @param {string} markup */
  draw(markup) {
    const { place } = this;
    if (place.drawn !== this) place.drawn?.close();
    place.drawn = this;
    place.element.querySelector(":scope > .frame")?.remove();
    paint(place, markup);
    this.hangParts();
  }

  /**
   * A part has its own queue, so that the rest of the view does not wait for Bokeh.
   * @param {string} name
   * @param {Json} json
   */
  fill(name, json) {
    const part = this.parts.get(name);
    if (!part) return;
    /** @param {Json} patch */
    const report = (patch) => this.send("patch", { slot: name, patch });
    part.queue = part.panes
      ?.then(async ({ embed }) => {
        if (!views.has(this.id)) return;
        part.isFilled = true;
        this.hangParts();
        part.shown = await embed(json, part.element, report);
      })
      .catch((error) => this.fail(error.stack));
  }

  /**
   * @param {string} name
   * @param {Json} patch
   */
  patch(name, patch) {
    const part = this.parts.get(name);
    if (part?.queue)
      part.queue = part.queue
        .then(() => part.shown?.apply(patch))
        .catch((error) => this.fail(error.stack));
  }

  /** @param {string} name */
  style(name) {
    return addStyles(name);
  }

  /** @param {string[]} actions */
  accept(actions) {
    this.accepts = actions;
  }

  /** @param {Keys} keys */
  setLink(keys) {
    this.keys = keys;
    this.place.element.dispatchEvent(
      new CustomEvent("pydwz-link", { detail: keys, bubbles: true }),
    );
  }

  /**
   * Bokeh draws over several frames, so an element of a Panel part may take a while to appear.
   * @param {string} id
   */
  async reveal(id) {
    await Promise.all(
      [...this.parts.values()].map((part) => part.queue?.then(() => part.shown?.laidOut())),
    );
    for (let frames = 0; frames < 30; frames++) {
      const element = findDeep(this.place.stage, `#${CSS.escape(id)}`);
      unfoldTo(element);
      if (element?.getClientRects().length) {
        element.scrollIntoView({
          block: element.offsetHeight > innerHeight / 2 ? "start" : "nearest",
        });
        return element;
      }
      await new Promise(requestAnimationFrame);
    }
  }

  /** @param {string} id */
  async focus(id) {
    const element = await this.reveal(id);
    if (element?.tabIndex < 0) element.tabIndex = -1;
    element?.focus({ preventScroll: true });
  }

  /** @param {string} [detail] */
  fail(detail) {
    console.error(detail);
    showFailure({ kind: "internal", detail });
  }
}

onMessage((message) => {
  if (message.pool)
    import("../runtime/worker-pool.js").then(
      ({ obey }) => obey(message),
      () => {},
    );
  const view = views.get(message.view);
  if (!view) return;
  for (const [order, ...given] of message.orders) {
    /** @type {any} */
    const owner = order in View.prototype ? view : device;
    view.queue = view.queue
      .then(() => owner[order](...given))
      .catch((error) => view.fail(error.stack));
  }
});

/**
 * A hidden view leaves the document, where its ids would meet those of the one on show.
 * @param {Place} place
 * @param {HTMLElement} section
 */
function followHiding(place, section) {
  const follow = () => {
    if (section.hidden) for (const part of [place.stage, place.menu]) part.remove();
    else if (!place.stage.parentNode) attach(place);
    place.turn = place.turn.then(
      () => void place.view?.send("set_hidden", { hidden: section.hidden }).catch(() => {}),
    );
  };
  new MutationObserver(follow).observe(section, { attributeFilter: ["hidden"] });
  if (section.hidden) follow();
}

/** @param {Place} place */
function attach({ element, stage, menu }) {
  element.append(stage);
  document.getElementById("view-menus")?.append(menu);
}

/**
 * @param {HTMLElement} element
 * @returns {Place}
 */
function placeFor(element) {
  if (!places.has(element)) {
    const [stage, menu] = [document.createElement("div"), document.createElement("div")];
    stage.className = "stage";
    const place = { id: places.size, element, stage, menu, turn: Promise.resolve() };
    attach(place);
    listen(place);
    followHiding(place, element.closest("section") ?? element);
    places.set(element, place);
  }
  return places.get(element);
}

/**
 * @param {Place} place
 * @param {Wish} wish
 */
async function mount(place, { target, lang, keys }) {
  const old = place.view;
  if (old?.target === target && old.lang === lang) {
    if (fingerprint(old.keys) === fingerprint(keys)) return;
    old.keys = keys;
    return old.send("follow_link", { keys });
  }
  if (old) {
    views.delete(old.id);
    old.send("unmount").catch(() => {});
  }
  const view = new View(place, target, lang, keys);
  place.view = view;
  place.element.setAttribute("aria-busy", "true");
  try {
    await Promise.all([
      view.queue,
      view.send("mount", { place: place.id, target, lang, keys }, { needs: [target] }),
    ]);
    // `data-panel` says that Panel will be needed, so it arrives while the view works.
    if ("panel" in place.element.dataset) {
      foresee(["panel"]);
      loadPanes().catch(() => {});
    }
  } catch (error) {
    // So that the next `show` tries again.
    view.target = "";
    throw error;
  } finally {
    place.element.removeAttribute("aria-busy");
  }
}

/**
 * Shows the view that the Python function `target` ("module:name") creates, inside `element`.
 * Called again, it hands the view new `params`, or builds it anew in another `lang`.
 * @param {HTMLElement} element
 * @param {string} target
 * @param {{lang?: string, params?: Keys}} [options]
 */
export function show(element, target, { lang = document.documentElement.lang, params = {} } = {}) {
  const place = placeFor(element);
  const wish = { target, lang, keys: params };
  place.wish = wish;
  // If this fails, the view only comes later.
  foreshow(place, wish).catch(() => {});
  const done = place.turn.then(() => place.wish === wish && mount(place, wish));
  place.turn = done.catch(() => {});
  return done;
}
