// Every change to the insides of Pyodide, BokehJS and Panel. After changing a pin, check each.
// The worker's script is built with this one inside, so it may import nothing.

/**
 * Pyodide fetches its files itself, unzipped and from fixed names, and hangs in silence if that
 * fails. It has no option for a compiled module, so while it starts, its `fetch` of the standard
 * library gets nothing and its `instantiateStreaming` gets our `wasm`.
 * @param {{wasm: Promise<WebAssembly.Module>, loader: any, emscripten: any}} pieces
 * @param {object} options
 */
export async function loadFromPieces({ wasm, loader, emscripten }, options) {
  const { fetch } = self;
  const { instantiateStreaming } = WebAssembly;
  self.fetch = async () => new Response("");
  const createPyodideModule = (/** @type {object} */ settings) => {
    self.fetch = fetch;
    return emscripten.default(settings);
  };
  try {
    return await new Promise((resolve, reject) => {
      WebAssembly.instantiateStreaming = async (_, imports) => {
        const module = await wasm;
        const instantiating = WebAssembly.instantiate(module, imports);
        instantiating.catch(reject);
        return { module, instance: await instantiating };
      };
      loader.loadPyodide({ ...options, createPyodideModule }).then(resolve, reject);
    });
  } finally {
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** @param {string} model */
const viewOf = (model) => Bokeh.Models[model].prototype.default_view.prototype;

/**
 * @param {any} prototype
 * @param {string} method
 * @param {(this: any, original: () => any, ...given: any[]) => unknown} wrapper
 */
function wrap(prototype, method, wrapper) {
  const original = prototype[method];
  prototype[method] = function (/** @type {unknown[]} */ ...given) {
    return wrapper.call(this, () => original.apply(this, given), ...given);
  };
}

/**
 * Only composed events leave a shadow root. These are not, so they are passed on.
 * @param {Event} event
 */
function passOn(event) {
  const detail = { event, target: event.target };
  event.target?.dispatchEvent(
    new CustomEvent("pane-event", { detail, bubbles: true, composed: true }),
  );
}

/**
 * Bokeh's sliders and checkboxes have no accessible name, no widget takes a note or ARIA
 * attributes, and a button loses the focus when its label changes. See kit/widgets.py.
 * @param {{model: any, shadow_el: any}} view
 * @param {unknown} [hadFocus]
 */
function label({ model, shadow_el: root }, hadFocus) {
  const control = root.querySelector("[role=slider], input, select, button");
  if (!control) return;
  const { note = "", ...attributes } = Object.fromEntries(
    model.tags.map((/** @type {string} */ tag) => tag.split(/=(.*)/s)),
  );
  if (control.role === "slider") control.setAttribute("aria-label", model.title);
  if (control.type === "checkbox") control.setAttribute("aria-label", model.label);
  for (const [name, value] of Object.entries(attributes)) control.setAttribute(name, value);
  root.getElementById("note")?.remove();
  if (note) {
    const className = attributes["aria-invalid"] === "true" ? "error" : "hint";
    root.append(
      Object.assign(document.createElement("small"), { id: "note", className, textContent: note }),
    );
    control.setAttribute("aria-describedby", "note");
  }
  if (hadFocus) control.focus({ preventScroll: true });
}

/** @param {{siteSheet: unknown, plotSheet: unknown, morph: Function, parse: Function}} ours */
export function fitBokeh({ siteSheet, plotSheet, morph, parse }) {
  // One set of styles for the page and every shadow root, parsed once.
  wrap(Bokeh.require("core/dom_view").DOMComponentView.prototype, "render", function (render) {
    const hadFocus = this.shadow_el.activeElement;
    render();
    const isWidget =
      this.model instanceof Bokeh.Widgets.Widget && !this.model.type.includes("markup");
    const isOurs = isWidget || /^(panel\.|Row$|Column$)/.test(this.model.type);
    this.shadow_el.adoptedStyleSheets = [isOurs ? siteSheet : plotSheet];
    if (!isWidget) return;
    this.isLabelled ||= this.model.properties.tags.change.connect(() => label(this));
    queueMicrotask(() => label(this, hadFocus));
  });

  // The theme's colours must reach a chart's layers, where the keyboard has nothing to do.
  wrap(viewOf("Canvas"), "render", function (render) {
    render();
    for (const layer of [this.primary, this.overlays]) {
      if (layer.el.shadowRoot) layer.el.shadowRoot.adoptedStyleSheets = [plotSheet];
    }
    this.events_el.removeAttribute("tabindex");
  });

  // Bokeh hides by a rule that any class of ours with a `display` would override.
  wrap(
    Bokeh.require("models/ui/ui_element").UIElementView.prototype,
    "_apply_visible",
    function (update) {
      this.el.hidden = !this.model.visible;
      update();
    },
  );

  // Panel replaces a pane's content, which loses the focus and closes every <details>.
  wrap(viewOf("panel.models.markup.HTML"), "set_html", function (replace, markup) {
    if (!this.container || markup === null) return replace();
    // Bokeh renders a pane anew when its neighbours change. The content lives through that.
    this.content ??= Object.assign(document.createElement("div"), { className: "pane" });
    this.container.remove();
    if (!this.content.isConnected) this.shadow_el.append(this.content);
    this.el.toggleAttribute("data-empty", !markup);
    for (const type of ["change", "submit", "toggle"])
      this.shadow_el.addEventListener(type, passOn, true);
    morph(this.content, parse(markup));
  });

  // Bokeh has no decimal comma, and the page's policy forbids a formatter written in JavaScript.
  wrap(Bokeh.Models.BasicTickFormatter.prototype, "doFormat", (format) => {
    const point = document.documentElement.lang === "en" ? "." : ",";
    return format().map((/** @type {string} */ label) => label.replace(".", point));
  });
}
