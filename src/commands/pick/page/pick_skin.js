// The skin that a fit will use: the cells that rigcal found, less what the user cuts from them.
import { faceShift } from "./pick_check.js";

/** @import { Box, Point } from "./template.js" */
/** @import { Landmarks } from "./pick_file.js" */
/** @typedef {[x0: number, y0: number, x1: number, y1: number, area: number]} Cell `area` is in whole cells */
/**
 * @typedef {object} Skin as src/commands/pick/skin.h describes it
 * @property {Record<string, Point>} landmarks
 * @property {Cell[]} chosen
 * @property {Cell[]} bare
 * @property {number} least_area that a fit accepts
 * @property {string | null} failure
 */
/** @typedef {{ game: { landmarks: Landmarks }, mask: Point[], exclude: Box[] }} Marked */

/** Of the face's height. The fit aligns the face by the picture, so smaller corrections leave its skin where it is. */
const SAME_SKIN = 0.1;
/** Over the fit's least area, since whole cells are counted here and parts of cells there. */
const AREA_MARGIN = 1.5;

/** @type {(polygon: Point[], x: number, y: number) => boolean} */
function polygonHolds(polygon, x, y) {
  const crossings = polygon.filter(([ax, ay], index) => {
    const [bx, by] = polygon[(index + 1) % polygon.length];
    return ay > y !== by > y && ax + ((y - ay) * (bx - ax)) / (by - ay) <= x;
  });
  return crossings.length % 2 === 1;
}

/** Null when the landmarks are no longer those that the cells were found from. @type {(skin: Skin, marked: Marked) => Cell[] | null} */
export function skinCells(skin, { game: { landmarks }, mask, exclude }) {
  const from = new Map(Object.entries(skin.landmarks));
  if (!from.size || !landmarks.size || faceShift(landmarks, from) > SAME_SKIN) return null;
  return (mask.length ? skin.bare : skin.chosen).filter(([x0, y0, x1, y1]) => {
    const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
    const cut = exclude.some((box) => x >= box.x0 && x < box.x1 && y >= box.y0 && y < box.y1);
    return !cut && (!mask.length || polygonHolds(mask, x, y));
  });
}

/** Why the fit would refuse what the user has left of the skin, or "". @type {(skin: Skin, marked: Marked) => string} */
export function skinProblem(skin, marked) {
  const cells = !skin.failure && (marked.mask.length || marked.exclude.length) ? skinCells(skin, marked) : null;
  const area = cells?.reduce((sum, cell) => sum + cell[4], 0) ?? Infinity;
  return area < AREA_MARGIN * skin.least_area ? "too little skin is left to measure" : "";
}
