// The fit's report. It lays out what rigcal computed, and computes nothing but places on the page.
import { byId, make } from "../../../../output/page/dom.js";
import { counted, figures, fixed, percent, record, signedPercent } from "./report_data.js";
import { dataTable, intervalStrip, svg } from "./report_draw.js";
import { showFaces } from "./report_faces.js";
import { showRig } from "./report_rig.js";
import { showShares } from "./report_shares.js";
import { showYaw } from "./report_yaw.js";

/**
 * @typedef {object} ValueRow
 * @property {string} name
 * @property {number} old
 * @property {number} value
 * @property {number[]} [interval]
 * @property {string} [otherwise] Why there is no interval.
 * @property {number} [grey] The value in luminance alone.
 */

/** @type {(id: string, ...children: (Node | string)[]) => void} */
const fill = (id, ...children) => byId(id, HTMLElement).append(...children);

function showVerdict() {
  fill("fitted", record.calibration.fitted?.replace(", rigcal:", " ·") ?? "");
  const summary = byId("summary", HTMLElement);
  summary.textContent = summary.textContent?.replaceAll(" %", "\u00a0%") ?? "";
  const longest = Math.max(record.rms.before, record.rms.after, 0.1);
  for (const [stage, label] of /** @type {const} */ ([["before", "Old table"], ["after", "New table"]])) {
    const bar = svg("rect", { class: stage, width: `${(100 * record.rms[stage]) / longest}%`, height: 22, rx: 3 });
    fill("rms", make("span", {}, label), svg("svg", { class: "strip", "aria-hidden": "true" }, bar), make("b", {}, percent(record.rms[stage])));
  }
  const facts = [
    ["Captures", record.captures.length, "#captures"],
    ["Outliers", record.outliers.length, "#open"],
    ["Undetermined", record.undetermined.length + Number(record.yaw_undetermined), "#values"],
    ["Notes", record.notes.length, "#open"],
  ];
  fill("facts", ...facts.map(([name, count, section]) =>
    make("div", {}, make("dt", {}, `${name}`), make("dd", {}, count ? make("a", { href: `${section}` }, `${count}`) : "0"))));
}

async function copyTable() {
  const [table, button] = [byId("table", HTMLElement), byId("copy", HTMLButtonElement)];
  try {
    await navigator.clipboard.writeText(table.textContent ?? "");
    button.textContent = "Copied ✓";
  } catch {
    getSelection()?.selectAllChildren(table);
    button.textContent = "Selected: press Ctrl+C";
  }
  setTimeout(() => (button.textContent = "Copy"), 3000);
}

/** @param {ValueRow[]} rows */
const reachOf = (rows) => rows.flatMap((row) => [row.old, row.value, ...(row.interval ?? [])]);

/** @type {(row: ValueRow, range: number[], decimals: number) => { cells: (Node | string)[], className: string }} */
const valueCells = (row, range, decimals) => ({
  className: row.interval ? "" : "idle",
  cells: [
    row.name,
    fixed(row.old, decimals),
    make(row.interval ? "b" : "span", {}, fixed(row.value, decimals)),
    row.interval?.map((end) => fixed(end, decimals)).join(" to ") ??
      make("span", { className: row.otherwise === "undetermined" ? "flag" : "" }, row.otherwise ?? "held"),
    row.interval ? fixed(row.grey, decimals) : "",
    row.interval || row.old !== row.value ? intervalStrip(range, row) : "",
  ],
});

function showValues() {
  const { old, calibration, intervals, in_luminance: grey } = record;
  /** @type {ValueRow[]} */
  const gains = figures.lights.map(({ name, gains: [before, value] }) => ({
    name, old: before, value,
    interval: Object.hasOwn(intervals, name) ? intervals[name] : undefined,
    otherwise: record.undetermined.includes(name) ? "undetermined" : undefined,
    grey: grey && (grey.gains[name] ?? 1),
  }));
  const listed = gains.filter((row) => row.interval || row.otherwise || row.old !== 1);
  /** @type {(name: "exposure" | "yawOffset") => ValueRow} */
  const scalar = (name) => ({ name, old: old[name], value: calibration[name], interval: intervals[name], grey: grey?.[name] });
  const yaw = { ...scalar("yawOffset"), otherwise: figures.yaw.from_trials ? "best trial" : record.yaw_undetermined ? "undetermined" : "held" };
  const extras = [
    ...(record.ambient ? [{ name: "ambient", old: 0, ...record.ambient }] : []),
    ...Object.entries(record.colours ?? {}).flatMap(([group, ratios]) =>
      Object.entries(ratios).map(([ratio, estimate]) => ({ name: `${group} ${ratio}`, old: 1, ...estimate }))),
  ];
  const fromZero = (/** @type {ValueRow[]} */ rows) => [0, 1.05 * Math.max(...reachOf(rows))];
  fill("value-table", dataTable(
    [["Value", ""], ["Old", "number"], ["New", "number"], ["95 % interval", "number"], ["Luminance alone", grey ? "number aside" : "unused"], ["", "plot"]],
    [
      ...listed.map((row) => valueCells(row, fromZero(listed), 3)),
      valueCells(scalar("exposure"), fromZero([scalar("exposure")]), 3),
      valueCells(yaw, [Math.min(...reachOf([yaw])) - 10, Math.max(...reachOf([yaw])) + 10], 2),
      ...extras.map((row) => valueCells(row, fromZero([row]), 3)),
    ]));
  const held = gains.filter((row) => !listed.includes(row)).map((row) => row.name);
  fill("held", held.length ? `Held at 1: ${held.join(", ")}. ` : "",
    extras.length ? "The table has no place for an ambient or a colour, and the faces are drawn without them." : "");
}

function showOpenQuestions() {
  const notes = record.notes.length ? record.notes : ["Nothing to note: every value that was asked for is determined."];
  fill("notes", ...notes.map((note) => make("li", {}, note)));
  if (record.outliers.length === 0) return;
  const rows = record.outliers.map(({ capture, region, cells }, i) =>
    ({ cells: [capture, region, cells ? counted(cells, "cell") : "box", signedPercent(figures.outlier_errors[i], 0)] }));
  fill("outliers", make("h3", {}, "Outliers"),
    make("p", { className: "muted" }, "No mix of the lights explains these, so they count for little. Hair, makeup or a misplaced box is the usual cause."),
    dataTable([["Capture", ""], ["Region", ""], ["Extent", ""], ["Worst error", "number"]], rows));
}

function showComparison() {
  if (!record.compare) return;
  const { summary, left_out: leftOut, models } = record.compare;
  const range = [0, 1.05 * Math.max(...models.map((rival) => rival.error + rival.behind_sd))];
  byId("compare", HTMLElement).hidden = false;
  fill("compare-summary", summary);
  fill("rivals", dataTable([["Model", ""], ["Error", "number"], ["", "number"], ["Behind the best", "number"], ["", "plot"]],
    models.map(({ model, error, behind, behind_sd: sd, tied_with_best: tied }, i) => ({
      className: i === 0 || tied ? "" : "idle",
      cells: [model, percent(error, 2), i === 0 ? "best" : tied ? "tied" : "", i === 0 ? "" : `${fixed(100 * behind, 2)} ± ${percent(sd, 2)}`,
        intervalStrip(range, { value: error, interval: [Math.max(error - sd, 0), error + sd] })],
    }))));
  fill("compare-note", "Each error is on cells that the model was not fitted to. ", leftOut ?? "");
}

function showCaptures() {
  const headings = ["Error", "Left out", "Skin level", "Skin tint, RGB", "Rig yaw", "Strands", "Clipped"];
  const rows = record.captures.map((capture, c) => ({
    cells: [capture.name, percent(figures.captures[c].rms), percent(capture.left_out?.error), fixed(capture.level, 3),
      capture.tint.map((part) => fixed(part, 2)).join(" "), `${fixed(capture.yaw, 1)}°`, percent(capture.strands), percent(capture.clipped)],
  }));
  fill("capture-table", dataTable([["Capture", ""], ...headings.map((heading) => /** @type {[string, string]} */ ([heading, "number"]))], rows));
}

function showInputs() {
  /** @type {typeof record.settings} */
  const settings = { rigcal: record.rigcal, ...record.settings };
  for (const [name, value] of Object.entries(settings)) {
    const text = Array.isArray(value) ? value.join(", ") : value === true ? "yes" : value;
    if (text) fill("settings", make("dt", {}, name), make("dd", {}, text));
  }
  fill("input-count", `SHA-256 of ${counted(record.inputs.length, "file")}`);
  for (const { file, sha256 } of record.inputs) fill("hashes", make("li", {}, make("span", {}, file), make("code", { className: "muted" }, sha256)));
}

showVerdict();
byId("copy", HTMLButtonElement).onclick = copyTable;
showValues();
showFaces();
showOpenQuestions();
showComparison();
showCaptures();
showInputs();
showShares();
showYaw();
showRig();
