// What a pointer or a key takes hold of, and how that changes the regions.

/** @import { Box, Point } from "./template.js" */
/** @import { Capture, Frame, Side } from "./pick_regions.js" */
/** @typedef {Side | "boxes" | "mask"} Step */
/** @typedef {{ kind: "landmark", side: Side, name: string }} LandmarkPart */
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
  const distances = points.map(([x, y]) => Math.hypot(x - at[0], y - at[1]));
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

/**
 * @param {{ capture: Capture, step: Step, selected: Part | null }} editor
 * @param {Side} side
 * @param {Point} at
 * @param {number} reach
 * @returns {Part | null}
 */
export function partAt({ capture, step, selected }, side, at, reach) {
  const areas = capture.areas();
  if (side === "studio" || step === "game" || step === "studio") {
    const landmarks = capture.picks[side];
    const index = nearest([...landmarks.values()], at, reach);
    return index < 0 ? null : { kind: "landmark", side, name: [...landmarks.keys()][index] };
  }
  if (!areas) return null;
  if (step === "boxes") return boxAt("boxes", areas.boxes, selected, at, reach);
  const point = nearest([...areas.mask, ...edgeMiddles(areas.mask)], at, reach);
  if (point >= 0) return { kind: "mask", index: point % areas.mask.length, between: point >= areas.mask.length };
  return boxAt("exclude", areas.exclude, selected, at, reach);
}

/** @type {(value: number, low: number, high: number) => number} */
const within = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * The box with one corner, or all of it, moved as far as the frame allows.
 * @type {(box: Box, corner: number | undefined, by: Point, frame: Frame) => Box}
 */
export function shiftedBox(box, corner, [dx, dy], { width, height }) {
  const { name, x0, y0, x1, y1 } = box;
  if (corner === undefined) {
    const [x, y] = [within(dx, -x0, width - x1), within(dy, -y0, height - y1)];
    return { name, x0: x0 + x, y0: y0 + y, x1: x1 + x, y1: y1 + y };
  }
  return {
    ...box,
    ...(corner & 1 ? { x1: within(x1 + dx, x0 + LEAST_BOX_PX, width) } : { x0: within(x0 + dx, 0, x1 - LEAST_BOX_PX) }),
    ...(corner & 2 ? { y1: within(y1 + dy, y0 + LEAST_BOX_PX, height) } : { y0: within(y0 + dy, 0, y1 - LEAST_BOX_PX) }),
  };
}

/**
 * Starts one undoable move. The function that it returns puts the part at an offset from where it began, inside
 * the frame, and gives the point worth magnifying.
 * @param {Capture} capture
 * @param {Part} part
 * @param {Frame} frame
 * @returns {(by: Point) => Point | null}
 */
export function startMove(capture, part, frame) {
  capture.remember();
  /** @type {(from: Point, by: Point) => Point} */
  const shifted = (from, by) => [within(from[0] + by[0], 0, frame.width), within(from[1] + by[1], 0, frame.height)];
  if (part.kind === "landmark") {
    const landmarks = capture.picks[part.side];
    const from = /** @type {Point} */ (landmarks.get(part.name));
    return (by) => {
      landmarks.set(part.name, shifted(from, by));
      return shifted(from, by);
    };
  }
  const areas = capture.ownAreas();
  if (part.kind === "mask") {
    if (part.between) areas.mask.splice(part.index, 0, edgeMiddles(areas.mask)[part.index]);
    const from = areas.mask[part.index];
    return (by) => (areas.mask[part.index] = shifted(from, by));
  }
  const from = areas[part.kind][part.index];
  return (by) => {
    const box = (areas[part.kind][part.index] = shiftedBox(from, part.corner, by, frame));
    return part.corner === undefined ? null : cornersOf(box)[part.corner];
  };
}

/** @type {(capture: Capture, part: Part) => void} */
export function removePart(capture, part) {
  capture.remember();
  if (part.kind === "landmark") {
    capture.picks[part.side].delete(part.name);
    return;
  }
  const areas = capture.ownAreas();
  areas[part.kind].splice(part.index, 1);
  if (areas.mask.length < 3) areas.mask = [];
}

/**
 * Why a box cannot have this name, or "" when it can.
 * @type {(name: string, others: Box[]) => string}
 */
export function nameProblem(name, others) {
  if (!name || /\p{Cc}/u.test(name)) return "A box needs a name.";
  if (new TextEncoder().encode(name).length > 95) return "That name is too long.";
  return others.some((box) => box.name === name) ? "Another box has that name." : "";
}
