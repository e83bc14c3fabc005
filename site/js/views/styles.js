// The views' stylesheets, for the page and for Bokeh's shadow roots, which the page's do not reach.
import { styles } from "../runtime/manifest.js";
import { addComponents } from "../page.js";
import { showFailure } from "../runtime/python.js";

export const siteSheet = new CSSStyleSheet();
export const plotSheet = new CSSStyleSheet();
const pageSheet = new CSSStyleSheet();
const viewStyles = new Set();
const texts = new Map();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, pageSheet];

/** @param {string} name */
const styleUrl = (name) => new URL(`../../${styles[name]}`, import.meta.url).href;

/**
 * @param {string} url
 * @returns {Promise<string>}
 */
async function styleText(url) {
  if (texts.has(url)) return texts.get(url);
  const response = await fetch(url).catch(() => null);
  if (!response?.ok) {
    showFailure({ kind: response ? "missing" : "network", url });
    throw new Error(`Could not load ${url}`);
  }
  return texts.set(url, await response.text()).get(url);
}

/**
 * Adds css/<name>.css, if there is one, and what that view shares with others.
 * @param {string} name
 */
export async function addStyles(name) {
  await addComponents();
  const shared = ["events", "people"].includes(name) ? ["importing"] : [];
  for (const each of ["panel", ...shared, name])
    if (Object.hasOwn(styles, each)) viewStyles.add(styleUrl(each));
  const linked = [...document.querySelectorAll("link")]
    .filter(({ rel }) => rel === "stylesheet")
    .map(({ href }) => href);
  const [plot, ...site] = await Promise.all(
    [styleUrl("plot"), ...linked, ...viewStyles].map(styleText),
  );
  plotSheet.replaceSync(plot);
  siteSheet.replaceSync([plot, ...site].join("\n"));
  pageSheet.replaceSync(site.slice(linked.length).join("\n"));
}
