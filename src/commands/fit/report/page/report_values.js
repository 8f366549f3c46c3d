// The old and new values, with their intervals.
import { byId, make } from "../../../../output/page/dom.js";
import { figures, fixed, record } from "./report_data.js";
import { dataTable, fill, intervalStrip } from "./report_draw.js";

/**
 * @typedef {object} ValueRow
 * @property {string} name
 * @property {number} old
 * @property {number} value
 * @property {number[]} [interval]
 * @property {string} [otherwise] Why there is no interval.
 * @property {number} [grey] The value in luminance alone.
 */

/** @param {ValueRow[]} rows */
const reachOf = (rows) => rows.flatMap((row) => [row.old, row.value, ...(row.interval ?? [])]);

/** @type {(row: ValueRow, range: number[], intervalDecimals: number) => { cells: (Node | string)[], className: string }} */
const valueCells = (row, range, intervalDecimals) => ({
  className: row.interval ? "" : "idle",
  cells: [
    row.name,
    fixed(row.old, 3),
    make(row.interval ? "b" : "span", {}, fixed(row.value, 3)),
    row.interval?.map((end) => fixed(end, intervalDecimals)).join(" to ") ??
      make("span", { className: row.otherwise === "undetermined" ? "flag" : "" }, row.otherwise ?? (row.old === row.value ? "held" : "none")),
    ...(/** @type {const} */ (["measured", "assumed"])).map((part) => (Object.hasOwn(record.half_widths, row.name) ? fixed(record.half_widths[row.name][part], 3) : "")),
    row.interval ? fixed(row.grey, 3) : "",
    row.interval || row.old !== row.value ? intervalStrip(range, row) : "",
  ],
});

export function showValues() {
  const { old, calibration, intervals, in_luminance: grey } = record;
  /** @type {ValueRow[]} */
  const gains = figures.lights.map(({ name, gains: [before, value] }) => ({
    name, old: before, value,
    interval: Object.hasOwn(intervals, name) ? intervals[name] : undefined,
    otherwise: record.undetermined.includes(name) ? "undetermined" : undefined,
    grey: grey && (grey.gains[name] ?? 1),
  }));
  const listed = gains.filter((row) => row.interval || row.otherwise || row.old !== 1 || row.value !== 1);
  /** @type {(name: "exposure" | "yawOffset") => ValueRow} */
  const scalar = (name) => ({ name, old: old[name], value: calibration[name], interval: intervals[name], grey: grey?.[name] });
  const yaw = { ...scalar("yawOffset"), otherwise: record.yaw_undetermined ? "undetermined" : undefined };
  const extras = [
    ...(record.ambient ? [{ name: "ambient", old: 0, ...record.ambient }] : []),
    ...Object.entries(record.colours ?? {}).flatMap(([group, ratios]) =>
      Object.entries(ratios).map(([ratio, estimate]) => ({ name: `${group} ${ratio}`, old: 1, ...estimate }))),
  ];
  const fromZero = (/** @type {ValueRow[]} */ rows) => [0, 1.05 * Math.max(...reachOf(rows))];
  const parts = record.settings.studio_method ? "unused" : "number aside";
  byId("values-key", HTMLElement).hidden = parts === "unused";
  fill("value-table", dataTable(
    [["Value", ""], ["Old", "number"], ["New", "number"], ["95 % interval", "number"], ["± measured", parts], ["± assumed", parts],
      ["Luminance alone", grey ? "number aside" : "unused"], ["", "plot"]],
    [
      ...listed.map((row) => valueCells(row, fromZero(listed), 3)),
      valueCells(scalar("exposure"), fromZero([scalar("exposure")]), 3),
      valueCells(yaw, [Math.min(...reachOf([yaw])) - 10, Math.max(...reachOf([yaw])) + 10], 2),
      ...extras.map((row) => valueCells(row, fromZero([row]), 3)),
    ]));
  const held = gains.filter((row) => !listed.includes(row)).map((row) => row.name);
  fill("held", held.length ? `Held at 1: ${held.join(", ")}. ` : "",
    extras.length ? "The table has no place for an ambient or a colour, so the errors and the faces are without them." : "");
}
