// Each light's share of each region, as stacked bars.
import { byId, make } from "../../../../output/page/dom.js";
import { figures, percent, record, signedPercent } from "./report_data.js";
import { drawToFit, svg, tooltip } from "./report_draw.js";

/** @import { NamedCell, Stage } from "./report_data.js" */

const MOST_SHARE_ROWS = 100;
const LETTER_PX = 6.6;

const groupsInRig = [...new Set(figures.lights.map((light) => light.group))];
const stackingOrder = groupsInRig.flatMap((group) => [...figures.lights.entries()].filter(([, light]) => light.group === group));

/** @type {(region: NamedCell, stage: Stage, width: number) => SVGElement} */
function shareBar(region, stage, width) {
  const shares = region.shares[stage];
  const spoken = stackingOrder.filter(([l]) => shares[l] >= 0.005).map(([l, light]) => `${light.name} ${percent(shares[l], 0)}`);
  const bar = svg("svg", { class: "strip", role: "img", "aria-label": spoken.join(", ") || "unlit" });
  bar.onclick = () => byId("share-readout", HTMLElement).replaceChildren(make("b", {}, `${region.name}: `), bar.ariaLabel ?? "");
  let left = 0;
  for (const [l, { name, group }] of stackingOrder.filter(([l]) => shares[l] > 0)) {
    bar.append(svg("rect", { "data-group": group, x: `${100 * left}%`, width: `${100 * shares[l]}%`, height: 22 },
      tooltip(`${name}: ${percent(shares[l])}`)));
    const label = [`${name} ${percent(shares[l], 0)}`, name, name.slice(name.indexOf("_") + 1)]
      .find((text) => text.length * LETTER_PX + 4 < shares[l] * width);
    if (label) bar.append(svg("text", { x: `${100 * (left + shares[l] / 2)}%`, y: 15, "text-anchor": "middle" }, label));
    left += shares[l];
  }
  return bar;
}

/** @type {(regions: NamedCell[], stage: Stage, width: number) => HTMLElement[]} */
function shareRows(regions, stage, width) {
  if (regions.length === 0) return [make("p", {}, "This capture has no named boxes on skin or hair.")];
  const barWidth = matchMedia("(max-width: 700px)").matches ? width : width - 352;
  /** @type {(className: string, name: string, bar: Element, ...errors: string[]) => HTMLElement} */
  const row = (className, name, bar, ...errors) =>
    make("div", { className: `share-row ${className}` }, make("span", {}, name), bar,
      ...errors.map((error) => make("span", { className: "number" }, error)));
  const rows = regions.slice(0, MOST_SHARE_ROWS).map((region) =>
    row(region.outlier ? "flag" : "", region.name + (region.outlier ? " (outlier)" : ""), shareBar(region, stage, barWidth),
      signedPercent(region.before), signedPercent(region.after)));
  if (regions.length > rows.length) rows.push(make("p", {}, `And ${regions.length - rows.length} more: “rigcal shares” lists them all.`));
  return [row("muted", "Region", make("span", {}), "Before", "After"), ...rows];
}

export function showShares() {
  byId("groups", HTMLElement).append(...groupsInRig.map((group) =>
    make("li", {}, svg("svg", { width: 26, height: 16 }, svg("rect", { "data-group": group, width: 26, height: 16 })), group)));
  const [capture, table] = [byId("shares-capture", HTMLSelectElement), byId("shares-table", HTMLSelectElement)];
  capture.append(...record.captures.map(({ name }) => make("option", {}, name)));
  capture.selectedIndex = figures.portraits[0].capture;
  capture.hidden = record.captures.length === 1;
  capture.onchange = table.onchange = drawToFit(byId("share-rows", HTMLElement), (width) => {
    byId("share-readout", HTMLElement).textContent = "Click a bar to list its lights.";
    return shareRows(figures.captures[capture.selectedIndex].regions, /** @type {Stage} */ (table.value), width);
  });
}
