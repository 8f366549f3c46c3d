// The rig from above. V faces down the page, so her right is on the left, as it is in the faces.
import { byId } from "../../../../output/page/dom.js";
import { figures, fixed } from "./report_data.js";
import { drawToFit, svg, ticks, tooltip } from "./report_draw.js";

/** @import { RigLight, Stage } from "./report_data.js" */
/** @typedef {{ x: number, y: number, width: number, height: number }} Room */

const LABEL_LETTER_PX = 6.8;
const LABEL_LINE_PX = 12;

/** @type {(a: Room, b: Room) => number} */
const sharedArea = (a, b) =>
  Math.max(Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x), 0) *
  Math.max(Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y), 0);

/**
 * The place near a mark where its label covers the least.
 * @param {{ cx: number, cy: number, r: number }} mark
 * @param {string} text
 * @param {Room[]} taken
 * @param {Room} chart
 */
function placeLabel({ cx, cy, r }, text, taken, chart) {
  const [width, height] = [text.length * LABEL_LETTER_PX, LABEL_LINE_PX];
  const places = [3, 14, 28].flatMap((gap) => [0, 4, 2, 6, 1, 3, 5, 7].map((eighth) => {
    const [dx, dy] = [Math.cos((eighth * Math.PI) / 4), Math.sin((eighth * Math.PI) / 4)];
    const foot = { x: cx + dx * (r + gap), y: cy + dy * (r + gap) };
    const room = { x: foot.x + ((Math.round(dx) - 1) * width) / 2, y: foot.y + ((Math.round(dy) - 1) * height) / 2, width, height };
    const covered = taken.reduce((sum, other) => sum + sharedArea(room, other), 0);
    return { room, foot, cost: covered + 3 * (width * height - sharedArea(room, chart)) + gap };
  }));
  return places.reduce((best, place) => (place.cost < best.cost - 0.01 ? place : best));
}

/** @param {number} width */
function rigChart(width) {
  const states = figures.lights.flatMap((light) => [light.before, light.after]);
  const extent = (/** @type {number} */ axis) => {
    const places = states.map((state) => -state.from_head[axis]);
    return [Math.min(...places, -1.3), Math.max(...places, 1.3)];
  };
  const [[x0, x1], [y0, y1]] = [extent(0), extent(2)];
  const pxPerMetre = Math.min((width - 50) / (x1 - x0), 420 / (y1 - y0));
  const height = (y1 - y0) * pxPerMetre + 65;
  const head = { cx: (width - (x0 + x1) * pxPerMetre) / 2, cy: 40 - y0 * pxPerMetre };
  const brightest = Math.max(...states.map((state) => state.lux)) || 1;
  /** @type {(light: RigLight, stage: Stage) => { cx: number, cy: number, r: number }} */
  const markOf = (light, stage) => ({
    cx: head.cx - light[stage].from_head[0] * pxPerMetre,
    cy: head.cy - light[stage].from_head[2] * pxPerMetre,
    r: Math.max(0.032 * Math.min(width, 600) * Math.sqrt(light[stage].lux / brightest), 2.5),
  });
  const lights = [...figures.lights].sort((a, b) => b.after.lux - a.after.lux);
  /** @type {Room[]} */
  const taken = [{ ...head, r: 12 }, ...lights.map((light) => markOf(light, "after"))]
    .map(({ cx, cy, r }) => ({ x: cx - r, y: cy - r, width: 2 * r, height: 2 * r }));
  const labels = lights.map((light) => {
    const mark = markOf(light, "after");
    const changed = light.gains[0] !== light.gains[1];
    const { room, foot } = placeLabel(mark, light.name, taken, { x: 0, y: 0, width, height });
    taken.push(room);
    return { leader: svg("path", { class: "leader", d: `M${mark.cx} ${mark.cy}L${foot.x} ${foot.y}` }),
      text: svg("text", { class: "halo", x: room.x + room.width / 2, y: room.y + 10, "text-anchor": "middle", "font-weight": changed ? 700 : 400 }, light.name) };
  });
  const rings = ticks(0, (head.cx - 14) / pxPerMetre, 4).slice(1);
  return [svg("svg", { width, height, role: "img", "aria-label": "The lights about V, seen from above" },
    ...rings.flatMap((metres) => [
      svg("circle", { class: "rule", ...head, r: metres * pxPerMetre }),
      svg("text", { class: "quiet halo", x: head.cx - metres * pxPerMetre, y: head.cy - 8, "text-anchor": "middle" }, `${metres} m`),
    ]),
    svg("path", { class: "rule", d: `M${head.cx} ${head.cy}V${height}` }),
    svg("text", { class: "quiet", x: head.cx - 4, y: height - 4, "text-anchor": "end" }, "to the camera ↓"),
    svg("text", { class: "quiet", y: 12 }, "← V’s right"),
    svg("text", { class: "quiet", x: width, y: 12, "text-anchor": "end" }, "V’s left →"),
    svg("path", { class: "body", d: `M${head.cx - 3} ${head.cy + 6}a7 7 0 1 1 6 0l-3 6z` }, tooltip("V")),
    ...lights.map((light) => svg("circle", { class: "ghost", ...markOf(light, "before") })),
    ...labels.map((label) => label.leader),
    ...lights.map((light) => svg("circle", { "data-group": light.group, ...markOf(light, "after") },
      tooltip(`${light.name}: gain ${fixed(light.gains[0], 2)} to ${fixed(light.gains[1], 2)}, ${fixed(light.after.from_head[1], 2)} m above the head`))),
    ...labels.map((label) => label.text),
  )];
}

export function showRig() {
  drawToFit(byId("rig-chart", HTMLElement), rigChart);
}
