// The regions file in both directions, as src/formats/json/regions_json.c reads it.
import { boxAround } from "./template.js";

/** @import { Box, Point } from "./template.js" */
/** @typedef {"game" | "studio"} Side */
/** @typedef {Map<string, Point>} Landmarks */
/** @typedef {{ name: string, width: number, height: number, sha256?: string }} Stamp the picture that landmarks were placed on */
/** @typedef {{ landmarks: Landmarks, stamp: Stamp | null }} FileSide */
/**
 * @typedef {object} Regions
 * @property {FileSide} game
 * @property {FileSide} studio
 * @property {Box[]} boxes none leaves them to the template
 * @property {Point[]} mask none leaves the skin to rigcal
 * @property {Box[]} exclude
 * @property {Record<string, object>} remarks the `comment` and `$schema` of each object in the file
 */

const REMARK_KEYS = ["$schema", "comment"];
const [MOST_PX, MOST_LANDMARKS, MOST_MASK_POINTS, MOST_BOXES] = [1e6, 256, 4096, 10000];

/**
 * Why a box or landmark cannot have this name, or "" when it can.
 * @type {(name: string, others: Box[]) => string}
 */
export function nameProblem(name, others) {
  if (!name || [...name].some((letter) => letter < " ")) return "A name is needed, with no control characters.";
  if (new TextEncoder().encode(name).length > 95) return "That name is too long.";
  return others.some((box) => box.name === name) ? "Another box has that name." : "";
}

/** @type {(holds: boolean, otherwise: string) => void} */
function demand(holds, otherwise) {
  if (!holds) throw new Error(otherwise);
}

/** @type {(value: any, count: number, place: string) => number[]} */
function numbersAt(value, count, place) {
  const sound = Array.isArray(value) && value.every((item) => typeof item === "number" && Math.abs(item) <= MOST_PX);
  demand(sound && value.length === count, `${place} should be a list of ${count} numbers`);
  return value;
}

/** @type {(value: unknown, place: string) => Point} */
function pointAt(value, place) {
  const [x, y] = numbersAt(value, 2, place);
  return [x, y];
}

/** @type {(object: object | undefined, most: number, what: string) => [string, unknown][]} */
function namedIn(object, most, what) {
  const entries = Object.entries(object ?? {});
  demand(entries.length <= most, `it has over ${most} ${what}`);
  for (const [name] of entries) demand(!nameProblem(name, []), `one of its ${what} has a name that cannot be used`);
  return entries;
}

/** Refuses any key but these and the remarks. @type {(object: object | undefined, keys: string[]) => object} */
function remarksOf(object, keys) {
  const others = Object.entries(object ?? {}).filter(([key]) => !keys.includes(key));
  for (const [key] of others) demand(REMARK_KEYS.includes(key), `it has the unknown key "${key}"`);
  return Object.fromEntries(others);
}

/** @type {(part: any) => FileSide} */
function sideFrom(part) {
  const entries = namedIn(part?.landmarks, MOST_LANDMARKS, "landmarks");
  return { landmarks: new Map(entries.map(([name, at]) => [name, pointAt(at, `landmark ${name}`)])), stamp: part?.frame ?? null };
}

/**
 * Throws an Error that names the place when `file` is no regions file.
 * @param {any} file
 * @returns {Regions}
 */
export function regionsFromJson(file) {
  demand(!file?.units, "it is a patch file, not a regions file");
  demand(file?.game instanceof Object, 'it has no "game" part');
  demand(!(file.version > 1), `version ${file.version} needs a newer rigcal`);
  const { game, studio } = file;
  const boxes = namedIn(game.boxes, MOST_BOXES, "boxes").map(([name, box]) => {
    const [x, y, width, height] = numbersAt(box, 4, `box ${name}`);
    demand(width > 0 && height > 0, `box ${name} needs a width and a height above 0`);
    return boxAround(name, [x, y], width, height);
  });
  const mask = Array.from(game.mask === "auto" ? [] : (game.mask ?? []), (point) => pointAt(point, "each mask point"));
  demand(!mask.length || (mask.length >= 3 && mask.length <= MOST_MASK_POINTS), `a mask has 3 to ${MOST_MASK_POINTS} points`);
  const exclude = Array.from(game.exclude ?? [], (box) => {
    const [x0, y0, x1, y1] = numbersAt(box, 4, "each exclusion");
    demand(x0 <= x1 && y0 <= y1, "an exclusion is its top-left corner, then its bottom-right");
    return { name: "", x0, y0, x1, y1 };
  });
  demand(exclude.length <= MOST_BOXES, `it has over ${MOST_BOXES} exclusions`);
  const remarks = {
    file: remarksOf(file, ["version", "game", "studio"]),
    game: remarksOf(game, ["frame", "landmarks", "boxes", "mask", "exclude"]),
    studio: remarksOf(studio, ["frame", "landmarks"]),
  };
  return { game: sideFrom(game), studio: sideFrom(studio), boxes, mask, exclude, remarks };
}

/** @type {(regions: Regions) => object} */
export function jsonFromRegions(regions) {
  const { boxes, mask, exclude, remarks } = regions;
  /** Without the last digits that corners and centres gain from each other. @param {number[]} values */
  const tidy = (values) => values.map((value) => Math.round(value * 1e6) / 1e6);
  /** @param {Side} side */
  const sidePart = (side) => ({
    ...remarks[side],
    frame: regions[side].stamp ?? undefined,
    landmarks: Object.fromEntries(regions[side].landmarks),
  });
  const centred = boxes.map(({ name, x0, y0, x1, y1 }) => [name, tidy([(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0])]);
  const game = {
    ...sidePart("game"),
    ...(boxes.length && { boxes: Object.fromEntries(centred), mask: "auto" }),
    ...(mask.length && { mask }),
    ...(exclude.length && { exclude: exclude.map(({ x0, y0, x1, y1 }) => [x0, y0, x1, y1]) }),
  };
  return { version: 1, ...remarks.file, game, studio: regions.studio.landmarks.size ? sidePart("studio") : undefined };
}

/** Indented, with each list of numbers on one line. @param {object} value */
export function jsonText(value) {
  const text = JSON.stringify(value, null, 2);
  return `${text.replace(/\[\n([-\d.e+,\s]+)\]/g, (_, numbers) => `[${numbers.trim().replace(/\s+/g, " ")}]`)}\n`;
}
