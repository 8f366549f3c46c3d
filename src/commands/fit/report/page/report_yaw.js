// The error against yaw.
import { byId } from "../../../../output/page/dom.js";
import { figures, fixed, percent, record } from "./report_data.js";
import { drawToFit, linearScale, svg, ticks, tooltip } from "./report_draw.js";

/** @param {number} width */
function yawChart(width) {
  const { steps, measured } = figures.yaw;
  const [oldYaw, interval] = [record.old.yawOffset, record.intervals.yawOffset];
  const newYaw = interval ? record.calibration.yawOffset : steps.reduce((lowest, step) => (step[1] < lowest[1] ? step : lowest))[0];
  const height = Math.min(0.85 * width, 440);
  const [left, right, top, bottom] = [42, width - 6, 36, height - 40];
  const yaws = [...steps.map(([yaw]) => yaw), oldYaw, newYaw];
  const [low, high] = [Math.min(...yaws) - 2, Math.max(...yaws) + 2];
  const most = 1.08 * Math.max(...steps.map(([, rms]) => rms), 0.01);
  const [x, y] = [linearScale([low, high], [left, right]), linearScale([0, most], [bottom, top])];
  const within = (/** @type {number} */ yaw) => x(Math.min(Math.max(yaw, low), high));
  /** @type {(kind: string, from: number, to: number) => SVGElement} */
  const span = (kind, from, to) => svg("rect", { class: kind, x: within(from), width: within(to) - within(from), y: top, height: bottom - top });
  /** @type {(name: string, yaw: number, kind: string, labelY: number) => SVGElement[]} */
  const marker = (name, yaw, kind, labelY) => [
    svg("path", { class: kind, d: `M${x(yaw)} ${top}V${bottom}` }),
    svg("text", { x: Math.min(x(yaw), right - 34), y: labelY, "text-anchor": "middle" }, `${name} ${fixed(yaw, 1)}°`),
  ];
  const [from, to] = [measured[0] ?? low, measured[1] ?? high];
  byId("yaw-note", HTMLElement).textContent =
    (interval ? "The band about the new yaw is its interval. " : "The table keeps the held yaw; “best” is the lowest dot. ") +
    (from > low || to < high ? "On grey ground some capture has no trial frames on both sides, so the curve is an estimate. " : "") +
    "This error has the differences in shading set aside, so it is not the one in the verdict.";
  return [svg("svg", { width, height, role: "img", "aria-label": "The error in the face’s light against yawOffset" },
    span("beyond", low, from), span("beyond", Math.max(from, to), high),
    ...(interval ? [span("band", ...interval)] : []),
    ...ticks(0, 100 * most, 6).flatMap((tick) => [
      svg("path", { class: "rule", d: `M${left} ${y(tick / 100)}H${right}` }),
      svg("text", { class: "quiet", x: left - 6, y: y(tick / 100) + 4, "text-anchor": "end" }, `${tick} %`),
    ]),
    ...ticks(low, high, width / 55).map((tick) =>
      svg("text", { class: "quiet", x: x(tick), y: bottom + 16, "text-anchor": "middle" }, `${String(tick).replace("-", "−")}°`)),
    svg("text", { class: "quiet", x: (left + right) / 2, y: height - 4, "text-anchor": "middle" }, "yawOffset"),
    ...marker(interval ? "old" : "held", oldYaw, "ghost", Math.abs(x(oldYaw) - x(newYaw)) < 72 ? top - 22 : top - 6),
    ...marker(interval ? "new" : "best", newYaw, "curve", top - 6),
    svg("polyline", { class: "curve", points: steps.map(([yaw, rms]) => `${x(yaw)},${y(rms)}`).join(" ") }),
    ...steps.map(([yaw, rms]) => svg("circle", { class: "new", cx: x(yaw), cy: y(rms), r: 3.5 }, tooltip(`${fixed(yaw, 1)}°: ${percent(rms)}`))),
  )];
}

export function showYaw() {
  if (figures.yaw.steps.length === 0)
    byId("yaw-note", HTMLElement).textContent = record.settings.studio_method
      ? "There is no curve: the Studio’s own method takes the best of its trial frames."
      : "There is no curve: the fit found no yaw near those that it tried.";
  else drawToFit(byId("yaw-chart", HTMLElement), yawChart);
}
