// What rigcal wrote into the report: the record of `fit -o FILE.json`, and the figures of figures.c and handout.c.
import { embeddedJson } from "../../../../output/page/dom.js";

/**
 * @typedef {[number, number]} Pair
 * @typedef {{ fitted?: string, gains: Record<string, number>, exposure: number, yawOffset: number }} Calibration
 * @typedef {{ value: number, interval?: Pair }} Estimate
 * @typedef {object} CaptureRecord
 * @property {string} name
 * @property {number} turn
 * @property {number} solved_distance
 * @property {boolean} cropped
 * @property {"solos" | "mesh" | "head"} face
 * @property {number} level
 * @property {number[]} tint
 * @property {number} strands
 * @property {number} clipped
 * @property {number} frames
 * @property {{ error: number | null }} [left_out]
 * @typedef {{ model: string, error: number, behind: number, behind_sd: number, tied_with_best: boolean }} Rival
 * @typedef {object} FitRecord
 * @property {string} rigcal
 * @property {"good" | "rough" | "poor"} verdict
 * @property {{ why: string, cure: string }[]} causes
 * @property {Record<string, boolean>} [expected] Whether each interval holds the value of --expect.
 * @property {Calibration} calibration
 * @property {Calibration} old
 * @property {Calibration} [in_luminance]
 * @property {Record<string, Pair | undefined>} intervals
 * @property {Record<string, { measured: number, assumed: number }>} half_widths
 * @property {Estimate} [ambient]
 * @property {Record<string, Record<string, Estimate>>} [colours]
 * @property {string[]} undetermined
 * @property {boolean} yaw_undetermined
 * @property {{ capture: string, region: string, cells: number, error: number | null }[]} outliers
 * @property {string[]} notes
 * @property {Record<Stage | "with_shading", number>} rms
 * @property {Record<Stage, number | null>} held_out
 * @property {number} cells
 * @property {{ capture: string, region: string }[]} regions Worst first.
 * @property {Record<"near_scatter" | "far_scatter" | "gloss", number[]> & Record<"contrast" | "casting" | "bounce" | "bloom", number>} [shading]
 * @property {Record<string, { size: number, sd: number, evident: boolean }>} [disturbances]
 * @property {CaptureRecord[]} captures
 * @property {{ summary: string, models: Rival[] }} [compare]
 * @property {Record<string, string | string[] | boolean | null>} settings
 * @property {{ file: string, sha256: string }[]} inputs
 */

/**
 * Boxes are [x0, y0, x1, y1] in the game frame. A cell's error is the log of the game's light over the Studio's.
 * @typedef {"before" | "after"} Stage
 * @typedef {{ name: string | null, box: number[], outlier: boolean } & Record<Stage, number | null>} Cell
 * @typedef {Cell & { name: string, shares?: Record<Stage, number[]> }} NamedCell
 * @typedef {{ capture: number, window: number[], cells: Cell[], mask: Pair[] }} Portrait
 * @typedef {{ name: string, group: string, gains: Pair } & Record<Stage, { from_head: number[], lux: number }>} RigLight
 * @typedef {object} Handout
 * @property {"table" | "poor" | "unexpected" | "update"} offer
 * @property {string} source The Studio's creator-lighting.ts, or "".
 * @property {boolean} updated
 * @property {string | null} old_table Where the fit's old table came from; null for the session file.
 * @property {Record<string, Pair>} lost What the source has, and what the fit took it to be.
 * @typedef {object} Figures
 * @property {Handout} handout
 * @property {RigLight[]} lights
 * @property {{ measured: (number | null)[], steps: Pair[] }} yaw
 * @property {{ rms: number | null, other_v: boolean, own_skin: boolean, cell_count: number, regions: NamedCell[] }[]} captures
 * @property {Portrait[]} portraits
 * @property {number} kept_pictures
 */

export const record = /** @type {FitRecord} */ (embeddedJson("record"));
export const figures = /** @type {Figures} */ (embeddedJson("figures"));

/**
 * Rounds as the terminal does, which takes an exact half to the even digit. A dash stands for what could not be measured.
 * @type {(value: number | null | undefined, decimals: number) => string}
 */
export function fixed(value, decimals) {
  if (typeof value !== "number") return "–";
  const halfway = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1;
  const rounded = halfway ? (2 * Math.round((value * 10 ** decimals) / 2)) / 10 ** decimals : value;
  return rounded.toFixed(decimals).replace(/^-(?=[0.]*$)/, "").replace("-", "−");
}

/** @type {(fraction: number | null | undefined, decimals?: number) => string} */
export const percent = (fraction, decimals = 1) =>
  typeof fraction === "number" ? `${fixed(100 * fraction, decimals)}\u00a0%` : "–";

/** @type {(fraction: number | null, decimals?: number) => string} */
export const signedPercent = (fraction, decimals = 1) => percent(fraction, decimals).replace(/^(?=[\d.]*[1-9])/, "+");

/** A cell's error. @type {(logRatio: number | null, decimals?: number) => string} */
export const errorPercent = (logRatio, decimals = 1) => signedPercent(logRatio === null ? null : Math.expm1(logRatio), decimals);

/** What stood in for V in a capture. @param {number} c */
export function standIn(c) {
  const { other_v: otherV, own_skin: ownSkin } = figures.captures[c];
  return {
    solos: otherV ? "the Studio’s solos of another V" : "the Studio’s solos",
    mesh: ownSkin ? "a mesh" : "a mesh with no texture",
    head: "the built-in head",
  }[record.captures[c].face];
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
