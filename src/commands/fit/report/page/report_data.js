// What rigcal wrote into the report: the record of `fit -o FILE.json`, and the figures of fit_page.c.
import { embeddedJson } from "../../../../output/page/dom.js";

/**
 * @typedef {[number, number]} Pair
 * @typedef {{ fitted?: string, gains: Record<string, number>, exposure: number, yawOffset: number }} Calibration
 * @typedef {{ value: number, interval?: Pair }} Estimate
 * @typedef {object} CaptureRecord
 * @property {string} name
 * @property {number} level
 * @property {number[]} tint
 * @property {number} yaw
 * @property {number} strands
 * @property {number} clipped
 * @property {number} frames
 * @property {{ error: number | null }} [left_out]
 * @typedef {{ model: string, error: number, behind: number, behind_sd: number, tied_with_best: boolean }} Rival
 * @typedef {object} FitRecord
 * @property {string} rigcal
 * @property {Calibration} calibration
 * @property {Calibration} old
 * @property {Calibration} [in_luminance]
 * @property {Record<string, Pair | undefined>} intervals
 * @property {Estimate} [ambient]
 * @property {Record<string, Record<string, Estimate>>} [colours]
 * @property {string[]} undetermined
 * @property {boolean} yaw_undetermined
 * @property {{ capture: string, region: string, cells: number }[]} outliers
 * @property {string[]} notes
 * @property {{ before: number, after: number }} rms
 * @property {CaptureRecord[]} captures
 * @property {{ summary: string, left_out: string | null, models: Rival[] }} [compare]
 * @property {Record<string, string | string[] | boolean | null>} settings
 * @property {{ file: string, sha256: string }[]} inputs
 */

/**
 * Boxes are [x0, y0, x1, y1] in the game frame. A cell's error is the game's light over the Studio's, less 1.
 * @typedef {"before" | "after"} Stage
 * @typedef {{ name: string | null, box: number[], outlier: boolean } & Record<Stage, number | null>} Cell
 * @typedef {Cell & { name: string, shares: Record<Stage, number[]> }} NamedCell
 * @typedef {{ capture: number, window: number[], cells: Cell[], mask: Pair[] }} Portrait
 * @typedef {{ name: string, group: string, gains: Pair } & Record<Stage, { from_head: number[], lux: number }>} RigLight
 * @typedef {object} Figures
 * @property {RigLight[]} lights
 * @property {{ from_trials: boolean, measured: (number | null)[], steps: Pair[] }} yaw
 * @property {{ rms: number | null, other_v: boolean, regions: NamedCell[] }[]} captures
 * @property {Portrait[]} portraits
 * @property {(number | null)[]} outlier_errors In the order of the record's outliers.
 */

export const record = /** @type {FitRecord} */ (embeddedJson("record"));
export const figures = /** @type {Figures} */ (embeddedJson("figures"));

/** A dash stands for what could not be measured. @type {(value: number | null | undefined, decimals: number) => string} */
export const fixed = (value, decimals) =>
  typeof value === "number" ? value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "").replace("-", "−") : "–";

/** @type {(fraction: number | null | undefined, decimals?: number) => string} */
export const percent = (fraction, decimals = 1) =>
  typeof fraction === "number" ? `${fixed(100 * fraction, decimals)}\u00a0%` : "–";

/** @type {(fraction: number | null, decimals?: number) => string} */
export const signedPercent = (fraction, decimals = 1) => percent(fraction, decimals).replace(/^(?=[\d.]*[1-9])/, "+");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
