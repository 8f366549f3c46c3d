// What the fit allowed for and kept out of the table.
import { make } from "../../../../output/page/dom.js";
import { counted, errorPercent, fixed, percent, record, signedPercent } from "./report_data.js";
import { dataTable, fill } from "./report_draw.js";

function showAllowances() {
  const { shading, disturbances, rms } = record;
  if (!shading || !disturbances) return fill("allowances", make("p", {}, "The Studio’s own method sets nothing aside."));
  /** @type {(name: string, text: string, evident?: boolean) => { cells: string[], className: string }} */
  const row = (name, text, evident = false) => ({ cells: [name, text], className: evident ? "flag" : "" });
  /** @type {(name: string, key: string, none: number) => ReturnType<typeof row>} */
  const disturbance = (name, key, none) => {
    const { size, sd, evident } = disturbances[key];
    return row(name, evident ? `found: ${fixed(none + size, 2)}, with a standard deviation of ${fixed(sd, 2)}` : "no clear sign", evident);
  };
  const channels = (/** @type {number[]} */ parts) => parts.map((part, c) => `${"RGB"[c]} ${signedPercent(part, 0)}`).join(", ");
  fill("allowances",
    make("p", { className: "muted" }, "No table can mend these differences between the game and the Studio, so they are fitted beside it. ",
      `With them set aside, ${percent(rms.with_shading)} of error is left; the table alone leaves ${percent(rms.after)}. They can stand in for one another, so trust no one figure far.`),
    make("div", { className: "pair" },
      dataTable([["The game’s skin", ""], ["Beside the Studio’s", ""]], [
        row("Light that spreads a little way", channels(shading.near_scatter)),
        row("Light that spreads far", channels(shading.far_scatter)),
        row("Gloss", signedPercent(shading.gloss[0], 0)),
        row("Contrast of its texture", signedPercent(shading.contrast, 0)),
        row("Shadows from the other lights", signedPercent(shading.casting, 0)),
        row("Light that bounces in hollows", signedPercent(shading.bounce, 0)),
      ]),
      dataTable([["The game’s frame", ""], ["", ""]], [
        row("Bloom", signedPercent(shading.bloom, 0)),
        disturbance("Ambient light", "ambient", 0),
        disturbance("Vignette", "vignette", 0),
        disturbance("Another gamma", "gamma", 1),
      ])));
}

export function showSetAside() {
  showAllowances();
  if (record.outliers.length === 0) return;
  const rows = record.outliers.map(({ capture, region, cells, error }) =>
    ({ cells: [capture, region, cells ? counted(cells, "cell") : "box", errorPercent(error, 0)] }));
  fill("outliers", make("h3", {}, "Outliers"),
    make("p", { className: "muted" }, "No mix of the lights explains these, so they count for little. Hair, makeup or a misplaced box is the usual cause."),
    dataTable([["Capture", ""], ["Region", ""], ["Extent", ""], ["Worst error", "number"]], rows));
}
