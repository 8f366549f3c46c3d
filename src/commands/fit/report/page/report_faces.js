// For each pictured capture: the faces, the wipe, the error maps and what was measured.
import { byId, make } from "../../../../output/page/dom.js";
import { counted, figures, percent, record, signedPercent } from "./report_data.js";
import { svg, tooltip } from "./report_draw.js";

/** @import { Cell, Portrait, Stage } from "./report_data.js" */

// One scale for every report, so that a bad fit looks bad.
const FULL_ERROR = 0.3;
const LEAST_SIGNED_ERROR = 0.03;
const MOST_NUMBERED_BOXES = 60;
const NO_ERROR_RGB = [240, 240, 236];
const GAME_BRIGHTER_RGB = [240, 120, 0];
const GAME_DARKER_RGB = [50, 130, 230];

/** @type {(face: "game" | Stage, portrait: Portrait) => string} */
const pictureUrl = (face, portrait) =>
  byId("pictures", HTMLTemplateElement).content.getElementById(`${face}-${portrait.capture}`)?.getAttribute("src") ?? "";

/** @param {number[]} box */
const rectOf = ([x, y, x1, y1]) => ({ x, y, width: x1 - x, height: y1 - y });

/** @type {(content: Element, ...caption: (Node | string)[]) => HTMLElement} */
const captioned = (content, ...caption) => make("figure", {}, make("figcaption", {}, ...caption), content);

/** @type {(title: string, detail: string) => HTMLElement[]} */
const titled = (title, detail) => [make("b", {}, title), make("span", { className: "muted" }, detail)];

/** @param {Portrait} portrait */
function wipeFigure(portrait) {
  const [left, right] = [make("img", { alt: "" }), make("img", { alt: "" })];
  const slider = make("input", { type: "range", value: "50", ariaLabel: "Wipe" });
  const wipe = make("div", { className: "wipe" }, left, right, slider);
  const pairs = /** @type {const} */ ([["game", "after"], ["game", "before"], ["before", "after"]]);
  const choice = make("select", { ariaLabel: "What the wipe compares" }, ...pairs.map((pair) => make("option", {}, pair.join(" | "))));
  choice.onchange = () => ([left.src, right.src] = pairs[choice.selectedIndex].map((face) => pictureUrl(face, portrait)));
  slider.oninput = () => wipe.style.setProperty("--at", `${slider.value}%`);
  choice.dispatchEvent(new Event("change"));
  slider.dispatchEvent(new Event("input"));
  return captioned(wipe, make("b", {}, "Wipe"), choice);
}

/** A tile whose colour and sign both grow with the error. @type {(box: number[], error: number, label: string) => SVGElement[]} */
function errorTile(box, error, label) {
  const strength = Math.min(Math.abs(error) / FULL_ERROR, 1);
  const full = error > 0 ? GAME_BRIGHTER_RGB : GAME_DARKER_RGB;
  const rgb = NO_ERROR_RGB.map((none, c) => Math.round(none + strength ** 0.8 * (full[c] - none)));
  const rect = rectOf(box);
  const tile = svg("rect", { ...rect, fill: `rgb(${rgb})`, "fill-opacity": 0.9 }, tooltip(label));
  if (Math.abs(error) < LEAST_SIGNED_ERROR) return [tile];
  const [x, y] = [rect.x + rect.width / 2, rect.y + rect.height / 2];
  const arm = Math.min(rect.width, rect.height) * (0.08 + 0.3 * strength);
  const upright = error > 0 ? `M${x} ${y - arm}v${2 * arm}` : "";
  return [tile, svg("path", { class: "sign", d: `M${x - arm} ${y}h${2 * arm}${upright}` })];
}

/** @param {Cell} cell */
const describeCell = (cell) =>
  `${cell.name ?? "mask"}: ${signedPercent(cell.before)} before, ${signedPercent(cell.after)} after${cell.outlier ? ", an outlier" : ""}`;

/** @param {Cell[]} cells */
const outlierRings = (cells) =>
  cells.filter((cell) => cell.outlier).map((cell) => svg("rect", { class: "outlier", ...rectOf(cell.box), rx: "1%" }));

/** A square of the game frame about all that was measured. @param {Portrait} portrait */
function closeUp(portrait) {
  const boxes = [...portrait.cells, ...figures.captures[portrait.capture].regions].map((cell) => cell.box);
  const [x0, y0, x1, y1] = boxes.reduce(
    (all, box) => all.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, box[i])), boxes[0] ?? portrait.window);
  const side = 1.08 * Math.max(x1 - x0, y1 - y0);
  const { x, width } = rectOf(portrait.window);
  const left = side < width ? Math.min(Math.max((x0 + x1 - side) / 2, x), x + width - side) : x + (width - side) / 2;
  return [left, (y0 + y1 - side) / 2, side, side];
}

/** @type {(portrait: Portrait, label: string, shapes: SVGElement[]) => SVGElement} */
const overGame = (portrait, label, shapes) =>
  svg("svg", { viewBox: closeUp(portrait).join(" "), role: "img", "aria-label": label },
    svg("image", { href: pictureUrl("game", portrait), ...rectOf(portrait.window) }), ...shapes);

/** @type {(portrait: Portrait, stage: Stage) => HTMLElement} */
function errorMap(portrait, stage) {
  const tiles = portrait.cells.flatMap((cell) => {
    const error = cell[stage];
    return error === null ? [] : errorTile(cell.box, error, describeCell(cell));
  });
  const rings = stage === "after" ? outlierRings(portrait.cells) : [];
  return captioned(overGame(portrait, `Each cell’s error ${stage} the fit`, [...tiles, ...rings]), make("b", {}, `Error ${stage}`));
}

/** @param {Portrait} portrait */
function measuredMap(portrait) {
  const { regions } = figures.captures[portrait.capture];
  const numbered = regions.slice(0, MOST_NUMBERED_BOXES);
  const size = closeUp(portrait)[2] / 32;
  const outline = (/** @type {string} */ kind) => (/** @type {Cell} */ cell) =>
    svg("rect", { class: kind, ...rectOf(cell.box) }, tooltip(describeCell(cell)));
  const numbers = numbered.map(({ box }, i) =>
    svg("text", { x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2, dy: "0.35em", "text-anchor": "middle" }, String(i + 1)));
  const map = overGame(portrait, "The mask, the cells, the named boxes and the outliers", [
    svg("polygon", { class: "mask", points: portrait.mask.join(" ") }),
    ...portrait.cells.map(outline("cell")),
    ...regions.map(outline("box")),
    ...outlierRings([...portrait.cells, ...regions]),
    svg("g", { "font-size": size }, ...numbers),
  ]);
  map.classList.add("measured");
  const key = make("p", { className: "boxes muted" },
    ...numbered.map((region, i) => make("span", { className: region.outlier ? "flag" : "" }, make("b", {}, `${i + 1} `), region.name)));
  return { figure: captioned(map, ...titled("Measured", `${counted(portrait.cells.length, "cell")}, numbered boxes`)), key };
}

function errorScale() {
  const steps = [-0.3, -0.2, -0.1, -0.05, 0, 0.05, 0.1, 0.2, 0.3];
  const tiles = steps.flatMap((error, i) => [
    ...errorTile([34 * i + 5, 0, 34 * i + 29, 24], error, signedPercent(error, 0)),
    svg("text", { class: "quiet", x: 34 * i + 17, y: 39, "text-anchor": "middle" }, signedPercent(error, 0).replace(/\s%/, "")),
  ]);
  return make("div", { className: "scale muted" }, svg("svg", { width: 306, height: 42, "aria-hidden": "true" }, ...tiles),
    make("p", {}, "Per cent by which the game is brighter (+) or darker (−) than the Studio, the capture’s skin level apart. " +
      "A good fit leaves pale cells with no pattern. A heavy white ring marks an outlier."));
}

/** @param {Portrait} portrait */
function portraitArticle(portrait) {
  const { name, frames } = record.captures[portrait.capture];
  const { rms, other_v: otherV } = figures.captures[portrait.capture];
  /** @type {(face: "game" | Stage, title: string, detail: string) => HTMLElement} */
  const face = (which, title, detail) =>
    captioned(make("img", { src: pictureUrl(which, portrait), alt: `${name}: ${title}` }), ...titled(title, detail));
  const measured = measuredMap(portrait);
  const caveat = "The solos show another V than the game does. The errors allow for that, through the “before” frame; the faces do not.";
  return make("article", { className: "portrait" },
    make("h3", {}, name, make("span", { className: "muted" }, ` · ${percent(rms)} error after the fit`)),
    otherV && !record.settings.mesh ? make("p", { className: "notice" }, caveat) : "",
    make("div", { className: "faces" },
      face("game", "Game", frames > 1 ? `first of ${frames}` : ""), face("before", "Before", "old table"),
      face("after", "After", "new table"), wipeFigure(portrait)),
    make("div", { className: "maps" }, errorMap(portrait, "before"), errorMap(portrait, "after"), measured.figure),
    measured.key, errorScale());
}

export function showFaces() {
  const [shown, all] = [figures.portraits.length, record.captures.length];
  byId("faces-source", HTMLElement).append(
    record.settings.mesh ? "Before and after are drawn from the mesh" : "Before and after are relit from the Studio’s solos",
    ", and shown through the game’s grade. Judge the light and shade: no table changes the skin’s own colour. ",
    shown < all ? make("b", {}, `Only the worst ${shown} of the ${all} captures are pictured.`) : all > 1 ? "The worst capture comes first." : "");
  byId("portraits", HTMLElement).append(...figures.portraits.map(portraitArticle));
  const grey = byId("grey", HTMLInputElement);
  grey.onchange = () => byId("portraits", HTMLElement).classList.toggle("grey", grey.checked);
}
