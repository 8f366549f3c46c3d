// The named boxes of every capture, worst first, with each light's share as a stacked bar.
import { byId, make } from "../../../../output/page/dom.js";
import { errorPercent, figures, percent, record } from "./report_data.js";
import { drawToFit, fill, svg, tooltip } from "./report_draw.js";

/** @import { NamedCell, Stage } from "./report_data.js" */

const FIRST_SHARE_ROWS = 12;
const FURTHER_SHARE_ROWS = 200;
const LETTER_PX = 6.6;

const groupsInRig = [...new Set(figures.lights.map((light) => light.group))];
const stackingOrder = groupsInRig.flatMap((group) => [...figures.lights.entries()].filter(([, light]) => light.group === group));

const boxesOfCapture = new Map(record.captures.map(({ name }, c) => [name, new Map(figures.captures[c].regions.map((box) => [box.name, box]))]));

/** @type {(shares: number[], width: number) => SVGElement} */
function shareBar(shares, width) {
  const bar = svg("svg", { class: "strip", "aria-hidden": "true" });
  let left = 0;
  for (const [l, { name, group }] of stackingOrder.filter(([l]) => shares[l] > 0)) {
    bar.append(svg("rect", { "data-group": group, x: `${100 * left}%`, width: `${100 * shares[l]}%`, height: 22 },
      tooltip(`${name}: ${percent(shares[l])}`)));
    const label = [`${name} ${percent(shares[l])}`, name, name.slice(name.indexOf("_") + 1)]
      .find((text) => text.length * LETTER_PX + 4 < shares[l] * width);
    if (label) bar.append(svg("text", { x: `${100 * (left + shares[l] / 2)}%`, y: 15, "text-anchor": "middle" }, label));
    left += shares[l];
  }
  return bar;
}

/** @type {(label: string, region: NamedCell, stage: Stage, width: number) => HTMLElement} */
function shareRow(label, region, stage, width) {
  const shares = region.shares?.[stage] ?? figures.lights.map(() => 0);
  const lit = [...figures.lights.entries()].filter(([l]) => shares[l] >= 0.0005).sort(([a], [b]) => shares[b] - shares[a]);
  const lights = lit.map(([l, { name }]) => make("li", {}, `${name} `, make("b", {}, percent(shares[l]))));
  return make("details", { className: "region" },
    make("summary", { className: region.outlier ? "share-row flag" : "share-row" },
      make("span", {}, label + (region.outlier ? " (outlier)" : "")), shareBar(shares, width),
      ...[region.before, region.after].map((error) => make("span", { className: "number" }, errorPercent(error)))),
    make("ul", {}, ...(lights.length ? lights : [make("li", {}, region.shares ? "No light reaches it." : "It lies off the face, so it cannot be measured.")])));
}

export function showShares() {
  fill("groups", ...groupsInRig.map((group) =>
    make("li", {}, svg("svg", { width: 26, height: 16 }, svg("rect", { "data-group": group, width: 26, height: 16 })), group)));
  const [choice, table] = [byId("shares-capture", HTMLSelectElement), byId("shares-table", HTMLSelectElement)];
  const holder = byId("share-rows", HTMLElement);
  choice.append(...record.captures.map(({ name }) => make("option", {}, name)));
  choice.hidden = record.captures.length === 1;
  let most = FIRST_SHARE_ROWS;
  const redraw = drawToFit(holder, (width) => {
    const chosen = record.captures[choice.selectedIndex - 1]?.name;
    const regions = record.regions.filter(({ capture }) => chosen === undefined || capture === chosen);
    if (regions.length === 0) return [make("p", {}, "There are no named boxes on skin or hair.")];
    const barWidth = matchMedia("(max-width: 700px)").matches ? width : width - 432;
    const rows = regions.slice(0, most).flatMap(({ capture, region }) => {
      const box = boxesOfCapture.get(capture)?.get(region);
      return box ? [shareRow(choice.hidden ? region : `${capture}/${region}`, box, /** @type {Stage} */ (table.value), barWidth)] : [];
    });
    const showMore = () => {
      most += FURTHER_SHARE_ROWS;
      redraw();
      holder.querySelectorAll("summary")[rows.length].focus();
    };
    const left = regions.length - rows.length;
    return [
      make("div", { className: "share-row muted" }, make("span", {}, "Region"), make("span", {}),
        ...["Before", "After"].map((heading) => make("span", { className: "number" }, heading))),
      ...rows,
      ...(left ? [make("button", { onclick: showMore }, `Show ${Math.min(left, FURTHER_SHARE_ROWS)} more`)] : []),
    ];
  });
  choice.onchange = table.onchange = redraw;
}
