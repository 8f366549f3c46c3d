// Places a patch template on landmarks, step for step as src/measure/template.c does.

/** @typedef {[number, number]} Point */
/** @typedef {{ name: string, x0: number, y0: number, x1: number, y1: number }} Box */
/** @typedef {{ boxes: Box[], mask: Point[], exclude: Box[] }} Areas */
/** @typedef {{ name: string, at: number[], width: number, height: number }} TemplateItem */
/** @typedef {{ landmarks: TemplateItem[], boxes: TemplateItem[], mask: number[][], exclude: TemplateItem[] }} Template */
/** @typedef {{ x: number, y: number, shift: number }} Plane */

const FAINT_RELIEF = 0.05;
const LANDMARK_REACH = 0.45;
const LEAST_BREADTH = 0.08;

/** @param {number[]} values */
const total = (values) => values.reduce((sum, value) => sum + value, 0);
/** @param {number[]} values */
const mean = (values) => total(values) / values.length;
/** @type {(plane: Plane, p: number[]) => number} */
const onPlane = (plane, p) => plane.x * p[0] + plane.y * p[1] + plane.shift;

/**
 * A function that fits a value at each pin with a plane over the pins' x and y; null if they are collinear.
 * @param {number[][]} pins
 * @returns {((values: number[]) => Plane) | null}
 */
function planeFitter(pins) {
  const [cx, cy] = [0, 1].map((axis) => mean(pins.map((p) => p[axis])));
  const xs = pins.map((p) => p[0] - cx);
  const ys = pins.map((p) => p[1] - cy);
  /** @type {(a: number[], b: number[]) => number} */
  const dot = (a, b) => total(a.map((value, i) => value * b[i]));
  const [xx, xy, yy] = [dot(xs, xs), dot(xs, ys), dot(ys, ys)];
  const det = xx * yy - xy * xy;
  if (!(det > (LEAST_BREADTH * (xx + yy)) ** 2)) return null;
  return (values) => {
    const x = (dot(values, xs) * yy - dot(values, ys) * xy) / det;
    const y = (dot(values, ys) * xx - dot(values, xs) * xy) / det;
    return { x, y, shift: mean(values) - x * cx - y * cy };
  };
}

/**
 * @param {string} name
 * @param {number[]} centre
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function boxAround(name, [x, y], width, height) {
  return { name, x0: x - width / 2, y0: y - height / 2, x1: x + width / 2, y1: y + height / 2 };
}

/**
 * Null while the landmarks are too few, on one line or mirrored.
 * @param {Template} template
 * @param {Map<string, Point>} landmarks
 * @returns {Areas | null}
 */
export function placeTemplate(template, landmarks) {
  const known = template.landmarks.filter((item) => landmarks.has(item.name));
  const pins = known.map((item) => item.at);
  const seen = known.map((item) => /** @type {Point} */ (landmarks.get(item.name)));
  const fit = planeFitter(pins);
  if (!fit) return null;
  const [u, v] = [0, 1].map((axis) => fit(seen.map((p) => p[axis])));
  if (u.x * v.y - u.y * v.x <= 0) return null;
  const depth = fit(pins.map((p) => p[2]));
  const [wide, tall] = [Math.hypot(u.x, v.x), Math.hypot(u.y, v.y)];
  const across = [u.x / wide, v.x / wide];

  /** @param {number[]} p */
  const relief = (p) => p[2] - onPlane(depth, p);
  /** @type {(p: number[], slide: number) => number[]} */
  const project = (p, slide) => [u, v].map((plane, axis) => onPlane(plane, p) + across[axis] * slide * relief(p));
  /** @param {number} slide */
  const missesAt = (slide) => pins.map((p, i) => project(p, slide).map((at, axis) => seen[i][axis] - at));
  const moment = total(missesAt(0).map(([x, y], i) => relief(pins[i]) * (x * across[0] + y * across[1])));
  const slide = moment / (FAINT_RELIEF ** 2 + total(pins.map((p) => relief(p) ** 2)));
  const misses = missesAt(slide);

  /** @type {(p: number[]) => Point} */
  const place = (p) => {
    const weights = pins.map((a) => (LANDMARK_REACH / (Math.hypot(p[0] - a[0], p[1] - a[1]) + 1e-6)) ** 4);
    const [x, y] = project(p, slide).map(
      (at, axis) => at + total(weights.map((weight, i) => weight * misses[i][axis])) / (1 + total(weights)),
    );
    return [x, y];
  };
  const roll = Math.abs(across[1]);
  return {
    boxes: template.boxes.map(({ name, at: [x, y, z], width, height }) => {
      // A background box does not turn, and leaves room for the back of the head when that swings out.
      const unturned = /^background(_|$)/i.test(name) ? Math.hypot(1, slide / wide) : 1;
      return boxAround(name, place([x * unturned ** 2, y, z]), width * wide * unturned, height * tall);
    }),
    mask: template.mask.map(place),
    exclude: template.exclude.map(({ at, width, height }) =>
      boxAround("", place(at), width * wide + roll * height * tall, height * tall + roll * width * wide),
    ),
  };
}
