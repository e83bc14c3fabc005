// Loads BokehJS with Panel's models, and shows a Bokeh document whose changes flow both ways.
import { morph, parse } from "./morph.js";
import { download, scriptUrl } from "../runtime/parts.js";
import { fitBokeh } from "../runtime/patches.js";
import { showFailure, showProgress } from "../runtime/python.js";
import { plotSheet, siteSheet } from "./styles.js";

/** @type {Promise<void> | undefined} */
let bokeh;

async function runBokeh() {
  const src = scriptUrl(await download("bokehjs", showProgress));
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  }).finally(() => URL.revokeObjectURL(src));
  fitBokeh({ siteSheet, plotSheet, morph, parse });
}

export function loadBokeh() {
  bokeh ??= runBokeh().catch((error) => {
    bokeh = undefined;
    showFailure(
      error.report ?? { kind: error.message ? "internal" : "policy", detail: error.message },
    );
    throw error;
  });
  return bokeh;
}

/**
 * Sizes and automatic ranges change with every drawing, and are no business of Python's.
 * @param {{model: unknown}} event
 */
const isLayout = ({ model }) =>
  model instanceof Bokeh.Models.Plot || model instanceof Bokeh.Models.DataRange1d;

/**
 * @param {Json} json
 * @param {Element} element
 * @param {(patch: Json) => unknown} report
 */
export async function embed(json, element, report) {
  const document = Bokeh.require("document").Document.from_json(json);
  const views = await Bokeh.require("embed/standalone").add_document_standalone(document, element);
  let applying = false;
  document.on_change((/** @type {{sync: boolean, model: unknown}} */ event) => {
    if (applying || !event.sync || isLayout(event)) return;
    // An empty patch marks what came from Python as known, so that it is not sent back whole.
    document.create_json_patch([]);
    report(document.create_json_patch([event]));
  }, false);
  return {
    /** @param {Json} patch */
    apply(patch) {
      applying = true;
      try {
        document.apply_json_patch(patch);
      } finally {
        applying = false;
      }
    },
    laidOut: () => Promise.all([...views.all_views()].map((view) => view.ready)),
    close() {
      applying = true;
      document.clear();
      views.clear();
    },
  };
}
