// Whether regions describe a face in their frames, rule for rule as src/measure/regions_check.c decides for the fit.

/** @import { Box, Point } from "./template.js" */
/** @import { Landmarks, Regions } from "./pick_file.js" */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ name: string, model: number[], seen: Point }} Known */
/** @typedef {{ eyes: number, roll: number, miss: number, worst: string }} Match */

const AVERAGE_FACE = Object.entries({
  eye_right: [-0.5, 0, 0],
  eye_left: [0.5, 0, 0],
  nose_tip: [0, 0.58, 0.48],
  mouth: [0, 1.1, 0.22],
  chin: [0, 1.72, 0.08],
});
const FACE_RULES = { turn: 45, nod: 10, step: 5, roll: 45, oneSpot: 2, breadth: 0.08, eyes: 24, miss: 0.2, maskArea: 0.25 };
const DEGREE = Math.PI / 180;

/** @type {(box: Omit<Box, "name">, frame: Size) => boolean} */
export const fitsFrame = (box, frame) => box.x0 >= 0 && box.y0 >= 0 && box.x1 <= frame.width && box.y1 <= frame.height;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(points: Point[]) => Omit<Box, "name">} */
export function boundsOf(points) {
  const [xs, ys] = [points.map((p) => p[0]), points.map((p) => p[1])];
  return { x0: Math.min(...xs), y0: Math.min(...ys), x1: Math.max(...xs), y1: Math.max(...ys) };
}

/** The most that a landmark differs between two sets, over the height of the second. @type {(a: Landmarks, b: Landmarks) => number} */
export function faceShift(a, b) {
  const shifts = [...a].flatMap(([name, at]) => {
    const other = b.get(name);
    return other ? [distance(at, other)] : [];
  });
  const { y0, y1 } = boundsOf([...b.values()]);
  return shifts.length ? Math.max(...shifts) / (y1 - y0) : 0;
}

/** @type {(points: Point[], term: (point: Point, index: number) => number) => number} */
const sumOver = (points, term) => points.reduce((sum, point, index) => sum + term(point, index), 0);

/** @type {(points: Point[]) => Point[]} */
function aboutCentre(points) {
  const [cx, cy] = [0, 1].map((axis) => sumOver(points, (p) => p[axis]) / points.length);
  return points.map(([x, y]) => [x - cx, y - cy]);
}

/** @param {Point[]} points */
function onOneLine(points) {
  const centred = aboutCentre(points);
  const [xx, xy, yy] = [[0, 0], [0, 1], [1, 1]].map(([a, b]) => sumOver(centred, (p) => p[a] * p[b]));
  return xx * yy - xy * xy <= (FACE_RULES.breadth * (xx + yy)) ** 2;
}

/** @type {(known: Known[], turn: number, nod: number) => Match} */
function matchPose(known, turn, nod) {
  const [c, s] = [Math.cos(turn), Math.sin(turn)];
  const model = aboutCentre(known.map(({ model: [x, y, z] }) => [x * c + z * s, y * Math.cos(nod) + (z * c - x * s) * Math.sin(nod)]));
  const seen = aboutCentre(known.map((item) => item.seen));
  const spread = sumOver(model, ([x, y]) => x * x + y * y);
  const a = sumOver(model, ([x, y], i) => x * seen[i][0] + y * seen[i][1]) / spread;
  const b = sumOver(model, ([x, y], i) => x * seen[i][1] - y * seen[i][0]) / spread;
  const eyes = Math.hypot(a, b);
  const misses = model.map(([x, y], i) => distance([a * x - b * y, b * x + a * y], seen[i]) / eyes);
  const miss = Math.max(...misses);
  return { eyes, roll: Math.atan2(b, a) / DEGREE, miss, worst: known[misses.indexOf(miss)]?.name };
}

/** @type {(known: Known[]) => Match} */
function matchFace(known) {
  const { turn: mostTurn, nod: mostNod, step } = FACE_RULES;
  let best = { eyes: 0, roll: 0, miss: Infinity, worst: known[0].name };
  for (let turn = -mostTurn; turn <= mostTurn; turn += step) {
    for (let nod = -mostNod; nod <= mostNod; nod += step) {
      const match = matchPose(known, turn * DEGREE, nod * DEGREE);
      if (match.miss < best.miss) best = match;
    }
  }
  return best;
}

/** @type {(landmarks: Landmarks) => Known[]} */
const knownOf = (landmarks) =>
  AVERAGE_FACE.flatMap(([name, model]) => {
    const seen = landmarks.get(name);
    return seen ? [{ name, model, seen }] : [];
  });

/** What is wrong already, however few are placed. @type {(landmarks: Landmarks, frame: Size) => string} */
export function placeProblem(landmarks, frame) {
  for (const [name, at] of landmarks) {
    if (!fitsFrame(boundsOf([at]), frame)) return `“${name}” is off the picture`;
    for (const [other, there] of landmarks) {
      if (other === name) continue;
      if (distance(at, there) < FACE_RULES.oneSpot) return `“${name}” and “${other}” are on one spot`;
      if (other === name.replace("right", "left") && at[0] > there[0]) {
        return `“${name}” and “${other}” are exchanged: V’s right is on the left of your screen`;
      }
    }
  }
  return "";
}

/** Why the fit would refuse these landmarks, or "". @type {(landmarks: Landmarks, frame: Size & { found: { sure: boolean } }) => string} */
export function landmarkProblem(landmarks, frame) {
  const misplaced = placeProblem(landmarks, frame);
  if (misplaced) return misplaced;
  if (landmarks.size < 3) return "at least three landmarks are needed";
  const known = knownOf(landmarks);
  // With names of the user's own, the fit turns to the finder.
  if (known.length < 3 && !frame.found.sure) return "at least three of the five usual landmarks are needed";
  if (known.length < 3) return onOneLine([...landmarks.values()]) ? "the landmarks are on one line" : "";
  if (!known[0].name.startsWith("eye_") || onOneLine(known.map((item) => item.seen))) return "the landmarks are on one line";
  const { eyes, roll, miss, worst } = matchFace(known);
  if (miss > FACE_RULES.miss) return `the landmarks do not make a face: “${worst}” is furthest from its place`;
  if (Math.abs(roll) > FACE_RULES.roll) return "the landmarks do not make an upright face";
  return eyes < FACE_RULES.eyes ? "the landmarks make a face that is too small to measure" : "";
}

/** `ignored` names boxes in the session. @type {(regions: Regions, frame: Size, ignored: string[]) => string} */
export function boxProblem({ boxes }, frame, ignored) {
  const gone = ignored.find((name) => boxes.length && !boxes.some((box) => box.name.toLowerCase() === name.toLowerCase()));
  if (gone) return `a box named “${gone}” is needed, since the session ignores it`;
  const off = boxes.find((box) => !fitsFrame(box, frame));
  return off ? `the box “${off.name}” is off the picture: choose it in the list, then move or remove it` : "";
}

/** For regions whose landmarks are sound. @type {(regions: Regions) => string} */
export function maskProblem({ mask, game: { landmarks } }) {
  if (!mask.length) return "";
  const known = knownOf(landmarks);
  const eyes = known.length < 3 ? 0 : matchFace(known).eyes;
  const [face, outline] = [boundsOf([...landmarks.values()]), boundsOf(mask)];
  const margin = Math.max(face.x1 - face.x0, face.y1 - face.y0) / 2;
  const width = Math.min(face.x1 + margin, outline.x1) - Math.max(face.x0 - margin, outline.x0);
  const height = Math.min(face.y1 + margin, outline.y1) - Math.max(face.y0 - margin, outline.y0);
  return width <= 0 || width * height <= FACE_RULES.maskArea * eyes * eyes ? "the outline holds too little of the face" : "";
}
