// Draws the landmarks, boxes and mask over a frame.
import { cornersOf, edgeMiddles } from "./pick_edit.js";

/** @import { Areas, Box, Point } from "./template.js" */
/** @import { Capture } from "./pick_regions.js" */
/** @import { Part, Step } from "./pick_edit.js" */
/** @import { Pane } from "./pick_pane.js" */

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(pane: Pane, at: Point, kind: string) => SVGElement} */
function handleAt(pane, at, kind) {
  const [cx, cy] = pane.toStage(at);
  return shape("circle", { class: `handle ${kind}`, cx, cy, r: kind === "between" ? 3 : 5 });
}

/** @type {(pane: Pane, kind: string, boxes: Box[], chosen: number) => SVGElement[]} */
function boxShapes(pane, kind, boxes, chosen) {
  const drawn = boxes.map((box, index) => {
    const [x, y] = pane.toStage([box.x0, box.y0]);
    const size = { width: (box.x1 - box.x0) * pane.zoom, height: (box.y1 - box.y0) * pane.zoom };
    return shape("rect", { class: index === chosen ? `${kind} chosen` : kind, x, y, ...size });
  });
  const box = boxes[chosen];
  if (!box) return drawn;
  const [x, y] = pane.toStage([(box.x0 + box.x1) / 2, box.y0]);
  return [...drawn, ...cornersOf(box).map((at) => handleAt(pane, at, "")), shape("text", { x, y: y - 10 }, box.name)];
}

/** @type {(pane: Pane, areas: Areas, step: Step | null, selected: Part | null) => SVGElement[]} */
function areaShapes(pane, areas, step, selected) {
  /** @param {Part["kind"]} kind */
  const chosen = (kind) => (step && selected?.kind === kind && "index" in selected ? selected.index : -1);
  const mask = [
    shape("polygon", { class: "mask", points: areas.mask.map((at) => pane.toStage(at)).join(" ") }),
    ...boxShapes(pane, "exclude", areas.exclude, chosen("exclude")),
  ];
  if (step === "mask") {
    mask.push(...edgeMiddles(areas.mask).map((at) => handleAt(pane, at, "between")));
    mask.push(...areas.mask.map((at, index) => handleAt(pane, at, index === chosen("mask") ? "chosen" : "")));
  }
  return [
    shape("g", { class: step === "mask" ? "" : "resting" }, ...mask),
    shape("g", { class: step === "boxes" ? "" : "resting" }, ...boxShapes(pane, "box", areas.boxes, chosen("boxes"))),
  ];
}

/**
 * The Studio's frame shows the template on its own landmarks, as a check on them, until the user edits the areas.
 * @param {Pane} pane
 * @param {{ capture: Capture, step: Step, selected: Part | null }} editor
 */
export function drawShapes(pane, { capture, step, selected }) {
  const isGame = pane.side === "game";
  const areas = isGame ? capture.areas() : !capture.picks.areas && capture.placed("studio");
  const named = step === "game" || step === "studio";
  const landmarks = [...capture.picks[pane.side]].map(([name, at]) => {
    const chosen = selected?.kind === "landmark" && selected.side === pane.side && selected.name === name;
    return shape(
      "g",
      { class: chosen ? "landmark chosen" : "landmark", transform: `translate(${pane.toStage(at)})` },
      shape("path", { d: "M-10 0h7m6 0h7M0 -10v7m0 6v7" }),
      shape("text", { y: -14 }, named ? name : ""),
    );
  });
  pane.shapes.replaceChildren(...(areas ? areaShapes(pane, areas, isGame ? step : null, selected) : []), ...landmarks);
}
