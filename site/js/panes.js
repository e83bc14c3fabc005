// Loads BokehJS and Panel's models, and fits them to the site: its styles and its HTML panes.
import { styles } from "./manifest.js";
import { patchInto } from "./morph.js";
import { download, scriptUrl } from "./parts.js";
import { showFailure, showProgress } from "./python.js";

// Every pane has a shadow root, which the page's styles do not reach.
const siteSheet = new CSSStyleSheet();
const plotSheet = new CSSStyleSheet();
const pageSheet = new CSSStyleSheet();
const viewStyles = new Set();
const texts = new Map();
let bokeh;
document.adoptedStyleSheets = [...document.adoptedStyleSheets, pageSheet];

function attach(tag, properties) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });
}

const styleUrl = (name) => import.meta.resolve(`../css/${name}.css`);

async function styleText(url) {
  if (texts.has(url)) return texts.get(url);
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) {
    showFailure({ kind: response ? "missing" : "network", url });
    throw new Error(`Could not load ${url}`);
  }
  return texts.set(url, await response.text()).get(url);
}

// Adds css/<name>.css, if there is one, to the page and to every pane.
export async function addStyles(name) {
  for (const each of ["panel", name]) if (styles.includes(each)) viewStyles.add(styleUrl(each));
  const linked = [...document.querySelectorAll("link[rel=stylesheet]")].map(({ href }) => href);
  const urls = [styleUrl("plot"), ...linked, ...viewStyles];
  const [plot, ...site] = await Promise.all(urls.map(styleText));
  plotSheet.replaceSync(plot);
  siteSheet.replaceSync([plot, ...site].join("\n"));
  pageSheet.replaceSync(site.slice(linked.length).join("\n"));
}

export function findDeep(root, selector) {
  const found = root.querySelector(selector);
  if (found) return found;
  for (const host of root.querySelectorAll('[class*="bk-"]')) {
    const inner = host.shadowRoot && findDeep(host.shadowRoot, selector);
    if (inner) return inner;
  }
  return null;
}

const viewOf = (model) => Bokeh.Models[model].prototype.default_view.prototype;

function wrap(prototype, method, wrapper) {
  const original = prototype[method];
  prototype[method] = function (...given) {
    return wrapper.call(this, () => original.apply(this, given), ...given);
  };
}

// Only composed events leave a shadow root. These are not, so they are passed on.
function passOn(event) {
  const detail = { event, target: event.target };
  event.target.dispatchEvent(new CustomEvent("pane-event", { detail, bubbles: true, composed: true }));
}

function fitBokeh() {
  const { DOMComponentView } = Bokeh.require("core/dom_view");
  wrap(DOMComponentView.prototype, "render", function (render) {
    render();
    const isPanel = /^(panel\.|Row$|Column$)/.test(this.model.type);
    this.shadow_el.adoptedStyleSheets = [isPanel ? siteSheet : plotSheet];
  });

  wrap(viewOf("Canvas"), "render", function (render) {
    render();
    for (const layer of [this.primary, this.overlays]) {
      if (layer.el.shadowRoot) layer.el.shadowRoot.adoptedStyleSheets = [plotSheet];
    }
    // A chart is a picture: the keyboard has nothing to do there.
    this.events_el.removeAttribute("tabindex");
  });

  // Bokeh hides by a rule that any class of ours with a `display` would override.
  wrap(Bokeh.require("models/ui/ui_element").UIElementView.prototype, "_apply_visible", function (update) {
    this.el.hidden = !this.model.visible;
    update();
  });

  const html = viewOf("panel.models.markup.HTML");
  const isPatched = (view) => view.model.tags.includes("patched");
  wrap(html, "process_tex", function (decode) {
    return isPatched(this) ? this.model.text : decode();
  });
  wrap(html, "set_html", function (replace, markup) {
    if (!isPatched(this) || !this.container) return replace();
    // Bokeh renders a pane anew when its neighbours change. The content lives through that.
    this.content ??= Object.assign(document.createElement("div"), { className: "pane" });
    this.container.remove();
    if (!this.content.isConnected) this.shadow_el.append(this.content);
    this.el.toggleAttribute("data-empty", !markup);
    for (const type of ["change", "submit", "toggle"]) this.shadow_el.addEventListener(type, passOn, true);
    patchInto(this.content, markup);
  });

  wrap(Bokeh.Models.BasicTickFormatter.prototype, "doFormat", (format) => {
    const point = document.documentElement.lang === "en" ? "." : ",";
    return format().map((label) => label.replace(".", point));
  });
}

async function runBokeh() {
  const src = scriptUrl(await download("bokehjs", showProgress));
  await attach("script", { src }).finally(() => URL.revokeObjectURL(src));
  fitBokeh();
}

export function loadBokeh() {
  bokeh ??= runBokeh().catch((error) => {
    bokeh = undefined;
    showFailure(error.report ?? { kind: error.message ? "internal" : "policy", detail: error.message });
    throw error;
  });
  return bokeh;
}
