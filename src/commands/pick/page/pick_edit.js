// What a pointer or a key takes hold of, and how that changes the regions.
import { toHundredth } from "./pick_capture.js";
import { distance } from "./pick_check.js";

/** @import { Box, Point } from "./template.js" */
/** @import { Capture, Frame } from "./pick_capture.js" */
/** @import { Side } from "./pick_file.js" */
/** @import { Place } from "./pick_history.js" */
/** @typedef {Side | "boxes" | "skin"} Step */
/** @typedef {{ kind: "landmark", side: Side, name: string }} LandmarkPart which may not be placed yet */
/** @typedef {{ kind: "boxes" | "exclude", index: number, corner?: number }} BoxPart */
/** @typedef {{ kind: "mask", index: number, between?: boolean }} MaskPart `between` is the middle of the edge that ends there */
/** @typedef {LandmarkPart | BoxPart | MaskPart} Part */

const LEAST_BOX_PX = 2;

/** Bit 0 of the index picks the right edge, bit 1 the bottom. @type {(box: Box) => Point[]} */
export const cornersOf = ({ x0, y0, x1, y1 }) => [[x0, y0], [x1, y0], [x0, y1], [x1, y1]];

/** The middle of the edge that ends at each point. @type {(mask: Point[]) => Point[]} */
export const edgeMiddles = (mask) =>
  mask.map(([x, y], i) => {
    const previous = mask[(i + mask.length - 1) % mask.length];
    return [(x + previous[0]) / 2, (y + previous[1]) / 2];
  });

/**
 * The index of the point nearest `at`, or -1 when none is within reach.
 * @type {(points: Point[], at: Point, reach: number) => number}
 */
function nearest(points, at, reach) {
  const distances = points.map((point) => distance(point, at));
  const least = Math.min(...distances);
  return least <= reach ? distances.indexOf(least) : -1;
}

/** @type {(kind: BoxPart["kind"], boxes: Box[], selected: Part | null, at: Point, reach: number) => BoxPart | null} */
function boxAt(kind, boxes, selected, at, reach) {
  if (selected?.kind === kind) {
    const box = boxes[selected.index];
    const corner = nearest([...cornersOf(box), [(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2]], at, reach);
    if (corner >= 0) return { kind, index: selected.index, corner: corner < 4 ? corner : undefined };
  }
  const slack = reach / 3;
  /** @param {Box} box */
  const area = (box) => (box.x1 - box.x0) * (box.y1 - box.y0);
  const [smallest] = boxes
    .filter((box) => at[0] > box.x0 - slack && at[0] < box.x1 + slack && at[1] > box.y0 - slack && at[1] < box.y1 + slack)
    .sort((a, b) => area(a) - area(b));
  return smallest ? { kind, index: boxes.indexOf(smallest) } : null;
}

/** @type {(capture: Capture, kind: BoxPart["kind"]) => Box[]} */
export const boxesOf = (capture, kind) => (kind === "boxes" ? capture.boxes() : capture.picks.exclude);

/** @type {(part: Part) => Step} */
export const stepOf = (part) => (part.kind === "landmark" ? part.side : part.kind === "boxes" ? "boxes" : "skin");

/** Where the part is, if it is there. @type {(capture: Capture, part: Part) => Point | undefined} */
export function pointOf(capture, part) {
  if (part.kind === "landmark") return capture.picks[part.side].landmarks.get(part.name);
  if (part.kind === "mask") return capture.picks.mask[part.index];
  const box = boxesOf(capture, part.kind)[part.index];
  return box && [(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2];
}

/** @type {(place: Place, side: Side, at: Point, reach: number) => Part | null} */
export function partAt({ capture, step, selected }, side, at, reach) {
  if (side === "studio" || step === "game" || step === "studio") {
    const { landmarks } = capture.picks[side];
    const index = nearest([...landmarks.values()], at, reach);
    return index < 0 ? null : { kind: "landmark", side, name: [...landmarks.keys()][index] };
  }
  if (step === "boxes") return boxAt("boxes", capture.boxes(), selected, at, reach);
  const { mask, exclude } = capture.picks;
  const point = nearest([...mask, ...edgeMiddles(mask)], at, reach);
  if (point >= 0) return { kind: "mask", index: point % mask.length, between: point >= mask.length };
  return boxAt("exclude", exclude, selected, at, reach);
}

/** @type {(value: number, low: number, high: number) => number} */
const within = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(at: Point, frame: Frame) => Point} */
export const keptInside = ([x, y], frame) => [toHundredth(within(x, 0, frame.width)), toHundredth(within(y, 0, frame.height))];

/** Quarters are exact in binary, so an edge on the frame's is still there when a file gives it by centre and size. @param {number} value */
const toQuarter = (value) => Math.round(value * 4) / 4;

/**
 * One direction of a box after a move of its low edge, its high edge or both.
 * @type {(edges: number[], moved: number | undefined, by: number, limit: number) => number[]}
 */
function shiftedEdges(edges, moved, by, limit) {
  const size = within(toQuarter(edges[1] - edges[0]), 0.25, limit);
  const low = within(toQuarter(edges[0] + (moved === undefined ? by : 0)), 0, limit - size);
  const high = low + size;
  const least = Math.min(LEAST_BOX_PX, size);
  if (moved === 0) return [within(toQuarter(low + by), 0, high - least), high];
  return [low, moved ? within(toQuarter(high + by), low + least, limit) : high];
}

/**
 * The box with one corner, or all of it, moved as far as the frame allows.
 * @type {(box: Box, corner: number | undefined, by: Point, frame: Frame) => Box}
 */
export function shiftedBox(box, corner, [dx, dy], { width, height }) {
  const [x0, x1] = shiftedEdges([box.x0, box.x1], corner && corner & 1, dx, width);
  const [y0, y1] = shiftedEdges([box.y0, box.y1], corner && corner & 2, dy, height);
  return { name: box.name, x0, y0, x1, y1 };
}

/**
 * Starts a move. The function that it returns puts the part at an offset from where it began, inside the frame, and
 * gives the point worth magnifying.
 * @type {(capture: Capture, part: Part) => (by: Point) => Point | null}
 */
export function startMove(capture, part) {
  const { picks, frames } = capture;
  if (part.kind === "mask" && part.between) picks.mask.splice(part.index, 0, edgeMiddles(picks.mask)[part.index]);
  if (part.kind === "landmark" || part.kind === "mask") {
    const [x, y] = /** @type {Point} */ (pointOf(capture, part));
    return (by) => {
      const to = keptInside([x + by[0], y + by[1]], frames[part.kind === "landmark" ? part.side : "game"]);
      if (part.kind === "landmark") picks[part.side].landmarks.set(part.name, to);
      else picks.mask[part.index] = to;
      return to;
    };
  }
  const from = boxesOf(capture, part.kind)[part.index];
  return (by) => {
    const box = shiftedBox(from, part.corner, by, frames.game);
    if (part.kind === "boxes") picks.boxes.set(box.name, box);
    else picks.exclude[part.index] = box;
    return part.corner === undefined ? null : cornersOf(box)[part.corner];
  };
}

/** @type {(capture: Capture, part: Part) => void} */
export function removePart(capture, part) {
  const { picks } = capture;
  if (part.kind === "landmark") picks[part.side].landmarks.delete(part.name);
  else if (part.kind === "boxes") picks.boxes.delete(capture.boxes()[part.index].name);
  else picks[part.kind].splice(part.index, 1);
  if (picks.mask.length < 3) picks.mask = [];
}

/** Adds a square that is `side` pixels wide. @type {(capture: Capture, kind: BoxPart["kind"], at: Point, side: number) => Part} */
export function addBox(capture, kind, [x, y], side) {
  const { picks, frames } = capture;
  let number = 1;
  while (picks.boxes.has(`box_${number}`)) number++;
  const name = kind === "boxes" ? `box_${number}` : "";
  const box = shiftedBox({ name, x0: x, y0: y, x1: x + side, y1: y + side }, undefined, [-side / 2, -side / 2], frames.game);
  if (kind === "boxes") picks.boxes.set(name, box);
  else picks.exclude.push(box);
  return { kind, index: boxesOf(capture, kind).length - 1 };
}

/** @type {(capture: Capture, index: number, name: string) => void} */
export function renameBox(capture, index, name) {
  const [{ picks }, box] = [capture, capture.boxes()[index]];
  picks.boxes.delete(name); // a template's box that is off the frame
  picks.boxes = new Map([...picks.boxes].map((entry) => (entry[0] === box.name ? [name, { ...box, name }] : entry)));
}

/** The user's own outline starts as the template's, with the eyes and lips left out. @param {Capture} capture */
export function startOutline(capture) {
  const { picks, frames } = capture;
  const { mask = [], exclude = [] } = capture.placed("game") ?? {};
  picks.mask = mask.map((point) => keptInside(point, frames.game));
  picks.exclude.push(...exclude.map((box) => shiftedBox(box, undefined, [0, 0], frames.game)));
}
