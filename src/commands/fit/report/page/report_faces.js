// For each pictured capture: the faces, the wipe, the error maps and what was measured.
import { byId, make } from "../../../../output/page/dom.js";
import { counted, errorPercent, figures, fixed, percent, record, signedPercent, standIn } from "./report_data.js";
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
  const titles = { game: "Game", before: "Before", after: "After" };
  const sides = ["left", "right"].map((side) => ({ image: make("img", { alt: "", draggable: false }), label: make("span", { className: `side ${side}` }) }));
  // The slider is for the keyboard. Its thumb has a width, so under a pointer its value would lag.
  const slider = make("input", { type: "range", step: "any", value: "50", ariaLabel: "Wipe", autocomplete: "off" });
  const wipe = make("div", { className: "wipe" }, ...sides.map((side) => side.image), ...sides.map((side) => side.label), slider);
  const pairs = /** @type {const} */ ([["game", "after"], ["game", "before"], ["before", "after"]]);
  const choice = make("select", { ariaLabel: "What the wipe compares", autocomplete: "off" }, ...pairs.map((pair) => make("option", {}, pair.join(" | "))));
  const showPair = () => pairs[choice.selectedIndex].forEach((face, i) => {
    sides[i].image.src = pictureUrl(face, portrait);
    sides[i].label.textContent = titles[face];
  });
  const placeSeam = () => wipe.style.setProperty("--at", `${slider.value}%`);
  choice.onchange = showPair;
  slider.oninput = placeSeam;
  wipe.onpointerdown = wipe.onpointermove = ({ clientX }) => {
    const { left, width } = wipe.getBoundingClientRect();
    slider.valueAsNumber = (100 * (clientX - left)) / width;
    placeSeam();
  };
  showPair();
  placeSeam();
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
  `${cell.name ?? "skin"}: ${errorPercent(cell.before)} before, ${errorPercent(cell.after)} after${cell.outlier ? ", an outlier" : ""}`;

/** @param {Cell[]} cells */
const outlierRings = (cells) =>
  cells.filter((cell) => cell.outlier).map((cell) => svg("rect", { class: "outlier", ...rectOf(cell.box), rx: "1%" }));

/** A square of the game frame about some cells. @type {(portrait: Portrait, cells: Cell[]) => number[]} */
function closeUp(portrait, cells) {
  const boxes = cells.map((cell) => cell.box);
  const [x0, y0, x1, y1] = boxes.reduce(
    (all, box) => all.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, box[i])), boxes[0] ?? portrait.window);
  const side = 1.08 * Math.max(x1 - x0, y1 - y0);
  const { x, width } = rectOf(portrait.window);
  const left = side < width ? Math.min(Math.max((x0 + x1 - side) / 2, x), x + width - side) : x + (width - side) / 2;
  return [left, (y0 + y1 - side) / 2, side, side];
}

/** @type {(portrait: Portrait, view: number[], label: string, shapes: SVGElement[]) => SVGElement} */
const overGame = (portrait, view, label, shapes) =>
  svg("svg", { viewBox: view.join(" "), role: "img", "aria-label": label },
    svg("image", { href: pictureUrl("game", portrait), ...rectOf(portrait.window) }), ...shapes);

/** @type {(portrait: Portrait, stage: Stage) => HTMLElement} */
function errorMap(portrait, stage) {
  const cells = record.settings.studio_method ? figures.captures[portrait.capture].regions : portrait.cells;
  const tiles = cells.flatMap((cell) => {
    const error = cell[stage];
    return error === null ? [] : errorTile(cell.box, Math.expm1(error), describeCell(cell));
  });
  const rings = stage === "after" ? outlierRings(cells) : [];
  return captioned(overGame(portrait, closeUp(portrait, portrait.cells), `Each cell’s error ${stage} the fit`, [...tiles, ...rings]), make("b", {}, `Error ${stage}`));
}

/** @param {Portrait} portrait */
function measuredMap(portrait) {
  const { regions } = figures.captures[portrait.capture];
  const numbered = regions.slice(0, MOST_NUMBERED_BOXES);
  const view = closeUp(portrait, [...portrait.cells, ...regions]);
  const size = view[2] / 32;
  const outline = (/** @type {string} */ kind) => (/** @type {Cell} */ cell) =>
    svg("rect", { class: kind, ...rectOf(cell.box) }, tooltip(describeCell(cell)));
  const numbers = numbered.map(({ box }, i) =>
    svg("text", { x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2, dy: "0.35em", "text-anchor": "middle" }, String(i + 1)));
  const map = overGame(portrait, view, "The cells of skin, the named boxes and the outliers", [
    svg("polygon", { class: "mask", points: portrait.mask.join(" ") }),
    ...portrait.cells.map(outline("cell")),
    ...regions.map(outline("box")),
    ...outlierRings([...portrait.cells, ...regions]),
    svg("g", { "font-size": size }, ...numbers),
  ]);
  map.classList.add("measured");
  const key = make("p", { className: "boxes muted" },
    ...numbered.map((region, i) => make("span", { className: region.outlier ? "flag" : "" }, make("b", {}, `${i + 1} `), region.name)));
  return { figure: captioned(map, ...titled("Skin used", `${counted(portrait.cells.length, "cell")}, and the named boxes`)), key };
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
  const { name, frames, turn } = record.captures[portrait.capture];
  const { rms, other_v: otherV, own_skin: ownSkin } = figures.captures[portrait.capture];
  /** @type {(face: "game" | Stage, title: string, detail: string) => HTMLElement} */
  const face = (which, title, detail) =>
    captioned(make("img", { src: pictureUrl(which, portrait), alt: `${name}: ${title}` }), ...titled(title, detail));
  const measured = measuredMap(portrait);
  const caveat = otherV && record.captures[portrait.capture].face === "solos"
    ? "The errors allow for the other V, through the “before” frame; the faces do not."
    : ownSkin ? "" : "Her own skin is not known, so both drawn faces are plain, and as bright as the game’s on the whole.";
  return make("article", { className: "portrait" },
    make("h3", {}, name, make("span", { className: "muted" }, ` · turned ${fixed(turn, 1)}° · ${percent(rms)} of error in all cells`)),
    make("p", { className: "muted" }, `V is drawn from ${standIn(portrait.capture)}. `, caveat),
    make("div", { className: "faces" },
      face("game", "Game", frames > 1 ? `mean of ${frames}` : ""), face("before", "Before", "old table"),
      face("after", "After", "new table"), wipeFigure(portrait)),
    make("div", { className: "maps" }, errorMap(portrait, "before"), errorMap(portrait, "after"), measured.figure),
    measured.key);
}

export function showFaces() {
  const [shown, all] = [figures.portraits.length, record.captures.length];
  const among = all > figures.kept_pictures ? `first ${figures.kept_pictures}` : `${all}`;
  const unpictured = all > figures.kept_pictures ? ` The other ${all - figures.kept_pictures} were fitted too, but their pictures are not kept.` : "";
  byId("faces-source", HTMLElement).append(
    "Before and after are relit in the screenshot’s pose, and shown through the game’s grade. Judge the light and shade: no table changes the skin’s own colour. ",
    shown < all ? make("b", {}, `Only the worst ${shown} of the ${among} captures are pictured.${unpictured}`) : all > 1 ? "The worst capture comes first." : "");
  byId("portraits", HTMLElement).append(...figures.portraits.map(portraitArticle), errorScale());
  const grey = byId("grey", HTMLInputElement);
  grey.onchange = () => byId("portraits", HTMLElement).classList.toggle("grey", grey.checked);
}
