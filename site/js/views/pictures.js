// Saves a chart, with its title and legend, as SVG or PNG.
import { saveBlob } from "./output.js";
import { asPng, painted } from "./raster.js";
import { findDeep } from "./morph.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const LINE = 22;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * The colours come from the page's variables, which a file does not have.
 * @param {SVGElement} drawing
 */
function withColours(drawing) {
  const copy = /** @type {SVGElement} */ (drawing.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((original, i) => {
    const { fill, stroke } = getComputedStyle(original);
    copies[i].setAttribute("fill", fill);
    copies[i].setAttribute("stroke", stroke);
  });
  copy.removeAttribute("style");
  copy.setAttribute("width", `${drawing.getBoundingClientRect().width}`);
  return copy;
}

/**
 * @param {ParentNode} chart
 * @param {HTMLElement & {parentNode: ParentNode}} title
 */
function picture(chart, title) {
  const drawing = findDeep(chart, "svg[version]");
  const { color, fontFamily } = getComputedStyle(title);
  const keys = [...title.parentNode.querySelectorAll("li")];
  const top = MARGIN + LINE * (1 + keys.length);
  /** @type {(words: string, x: number, row: number, more?: object) => SVGElement} */
  const text = (words, x, row, more) =>
    shape("text", { x, y: MARGIN + 12 + LINE * row, fill: color, "font-size": 13, ...more }, words);
  const legend = keys.flatMap((key, i) => {
    const { fill } = getComputedStyle(key.querySelector("rect"));
    const swatch = shape("rect", {
      x: MARGIN,
      y: MARGIN + LINE * (i + 1) + 1,
      width: 12,
      height: 12,
      rx: 3,
      fill,
    });
    return [swatch, text(key.textContent, MARGIN + 18, i + 1)];
  });
  const plot = drawing.getBoundingClientRect();
  /** @type {string[]} */
  const source = findDeep(chart, ".chart-source")?.textContent.split(" · ") ?? [];
  const width =
    Math.max(plot.width, 9 * title.textContent.length, ...source.map((line) => 6 * line.length)) +
    2 * MARGIN;
  return shape(
    "svg",
    { width, height: top + plot.height + 14 * source.length + MARGIN, "font-family": fontFamily },
    shape("rect", { width: "100%", height: "100%", fill: getComputedStyle(title).outlineColor }),
    text(title.textContent, MARGIN, 0, { "font-size": 15, "font-weight": "bold" }),
    ...legend,
    ...source.map((line, i) =>
      text(line, MARGIN, 0, { y: top + plot.height + 14 * (i + 1), "font-size": 11 }),
    ),
    shape("g", { transform: `translate(${MARGIN} ${top})` }, withColours(drawing)),
  );
}

/** @param {HTMLElement} button */
export async function saveChart(button) {
  const root = /** @type {ShadowRoot} */ (button.getRootNode());
  const chart = button.closest(".chart") ?? /** @type {ShadowRoot} */ (root.host.getRootNode());
  const title = findDeep(chart, ".chart-title");
  const svg = new XMLSerializer().serializeToString(picture(chart, title));
  const kind = button.dataset.saveChart;
  const name = title.textContent.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  saveBlob(
    `${name}.${kind}`,
    kind === "png" ? await asPng(await painted(svg)) : new Blob([svg], { type: "image/svg+xml" }),
  );
}
