// The report's tools for SVG and tables.
import { byId, make } from "../../../../output/page/dom.js";

// A hidden page has no width at all.
const LEAST_CHART_PX = 240;

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {SVGElement}
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(id: string, ...children: (Node | string)[]) => void} */
export const fill = (id, ...children) => byId(id, HTMLElement).append(...children);

/** @param {string} text */
export const tooltip = (text) => svg("title", {}, text);

/** The straight map of one range on to another. @type {(from: number[], to: number[]) => (value: number) => number} */
export const linearScale = ([a, b], [c, d]) => (value) => c + ((value - a) / (b - a || 1)) * (d - c);

/** Round values between two ends, `most` steps at most. @type {(low: number, high: number, most: number) => number[]} */
export function ticks(low, high, most) {
  const least = (high - low) / most || 1;
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((multiple) => multiple * unit >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => Number(((first + i) * step).toPrecision(6)));
}

/**
 * Draws at the holder's own width, and again when that changes, so that text keeps its size on any screen.
 * @param {HTMLElement} holder
 * @param {(width: number) => Node[]} draw
 * @returns {() => void} Draws again.
 */
export function drawToFit(holder, draw) {
  let width = 0;
  const redraw = () => holder.replaceChildren(...draw(Math.max((width = holder.clientWidth), LEAST_CHART_PX)));
  addEventListener("resize", () => holder.clientWidth !== width && redraw());
  redraw();
  return redraw;
}

/**
 * @param {[heading: string, className: string][]} columns The first heads its row.
 * @param {{ cells: (Node | string)[], className?: string }[]} rows
 */
export function dataTable(columns, rows) {
  const head = make("tr", {}, ...columns.map(([heading, className]) => make("th", { className, scope: "col" }, heading)));
  /** A phone shows some cells under their row, with their own heading. @type {(content: Node | string, i: number) => HTMLElement} */
  const cellOf = (content, i) => {
    const cell = make(i ? "td" : "th", { className: columns[i][1] }, content);
    cell.dataset.heading = columns[i][0];
    return cell;
  };
  const body = rows.map(({ cells, className = "" }) => make("tr", { className }, ...cells.map(cellOf)));
  const className = columns.some(([, kind]) => kind === "plot") ? "plotted" : "scrolls";
  return make("div", { className }, make("table", {}, make("thead", {}, head), make("tbody", {}, ...body)));
}

/**
 * A value on a line as wide as its holder.
 * @param {number[]} range
 * @param {{ value: number, old?: number, interval?: number[] }} marks
 */
export function intervalStrip(range, { value, old, interval }) {
  const place = linearScale(range, [0, 100]);
  const x = (/** @type {number} */ at) => `${place(at)}%`;
  const strip = svg("svg", { class: "strip", "aria-hidden": "true" }, svg("line", { class: "rule", x2: "100%", y1: 11, y2: 11 }));
  if (interval) strip.append(svg("line", { class: "whisker", x1: x(interval[0]), x2: x(interval[1]), y1: 11, y2: 11 }));
  if (old !== undefined) strip.append(svg("circle", { class: "old", cx: x(old), cy: 11, r: 5 }));
  strip.append(svg("circle", { class: "new", cx: x(value), cy: 11, r: 3.5 }));
  return strip;
}
