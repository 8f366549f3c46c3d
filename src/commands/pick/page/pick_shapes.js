// Draws the landmarks, boxes and skin over a frame.
import { cornersOf, edgeMiddles, pointOf } from "./pick_edit.js";
import { skinCells } from "./pick_skin.js";

/** @import { Box, Point } from "./template.js" */
/** @import { Part } from "./pick_edit.js" */
/** @import { Place } from "./pick_history.js" */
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

/** @type {(selected: Part | null, kind: Part["kind"]) => number} */
const chosenOf = (selected, kind) => (selected?.kind === kind && "index" in selected ? selected.index : -1);

/** @type {(pane: Pane, place: Place) => SVGElement[]} */
function skinShapes(pane, { capture, step, selected }) {
  const { mask, exclude } = capture.picks;
  const cells = (skinCells(capture.data.skin, capture.picks) ?? []).map(([x0, y0, x1, y1]) => {
    const [[left, top], [right, bottom]] = [pane.toStage([x0, y0]), pane.toStage([x1, y1])];
    return `M${left} ${top}H${right}V${bottom}H${left}z`;
  });
  const drawn = [
    shape("path", { class: "cells", d: cells.join("") }),
    shape("polygon", { class: "mask", points: mask.map((at) => pane.toStage(at)).join(" ") }),
    ...boxShapes(pane, "exclude", exclude, chosenOf(selected, "exclude")),
  ];
  if (step !== "skin") return drawn;
  return [
    ...drawn,
    ...edgeMiddles(mask).map((at) => handleAt(pane, at, "between")),
    ...mask.map((at, index) => handleAt(pane, at, index === chosenOf(selected, "mask") ? "chosen" : "")),
  ];
}

/** The Studio's frame shows the template on its own landmarks, as a check on them. @type {(pane: Pane, place: Place) => SVGElement[]} */
function areaShapes(pane, place) {
  const { capture, step, selected } = place;
  if (pane.side === "studio") {
    return [shape("g", { class: "resting" }, ...boxShapes(pane, "box", capture.placed("studio")?.boxes ?? [], -1))];
  }
  return [
    shape("g", { class: step === "skin" ? "" : "resting" }, ...skinShapes(pane, place)),
    shape("g", { class: step === "boxes" ? "" : "resting" }, ...boxShapes(pane, "box", capture.boxes(), chosenOf(selected, "boxes"))),
  ];
}

/** @type {(pane: Pane, place: Place) => SVGElement[]} */
function landmarkShapes(pane, { capture, step, selected }) {
  const [{ landmarks }, doubt] = [capture.picks[pane.side], capture.doubt(pane.side)];
  const current = selected?.kind === "landmark" && selected.side === pane.side ? selected : null;
  /** @type {(kind: string, at: Point, label: string) => SVGElement} */
  const cross = (kind, at, label) =>
    shape(
      "g",
      { class: kind, transform: `translate(${pane.toStage(at)})` },
      shape("path", { d: "M-10 0h7m6 0h7M0 -10v7m0 6v7" }),
      shape("text", { y: -14 }, label),
    );
  const drawn = [...landmarks].map(([name, at]) => {
    const kind = name === current?.name ? "chosen" : doubt ? "guess" : "";
    return cross(`landmark ${kind}`, at, step === "game" || step === "studio" ? `${name}${doubt ? "?" : ""}` : "");
  });
  return current && !pointOf(capture, current) ? [...drawn, cross("sight", pane.centre, "")] : drawn;
}

/** @type {(pane: Pane, place: Place) => void} */
export function drawShapes(pane, place) {
  pane.shapes.replaceChildren(...areaShapes(pane, place), ...landmarkShapes(pane, place));
}
