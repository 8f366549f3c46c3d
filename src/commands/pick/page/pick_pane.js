// One frame on the screen: zooming, panning, the loupe, and pointers turned into the frame's pixels.
import { byId } from "../../../output/page/dom.js";
import { boundsOf, distance } from "./pick_check.js";

/** @import { Point } from "./template.js" */
/** @import { Frame } from "./pick_capture.js" */
/** @import { Side } from "./pick_file.js" */
/**
 * @typedef {object} PaneListener
 * @property {(pane: Pane, at: Point, reach: number) => ((to: Point) => void) | null} grab starts a drag; null pans
 * @property {(pane: Pane, at: Point, reach: number) => void} tap
 * @property {(pane: Pane, at: Point, reach: number) => string} cursor
 * @property {() => void} changed
 */

const MOST_ZOOM = 40;
const DRAG_FROM_PX = 4;
const DOUBLE_CLICK_MS = 500;
const LOUPE_PX = 132;

export class Pane {
  /** CSS pixels for each of the frame's. */
  zoom = 1;
  /** The frame's point at the middle of the stage. @type {Point} */
  centre = [0, 0];
  frame = { width: 1, height: 1 };
  /** What to keep in view when the stage changes size, until the user moves it. @type {Point[] | null} */
  framed = null;
  /** @type {Map<number, Point>} */
  pointers = new Map();
  /** @type {{ from: Point, at: Point, moved: boolean, drag: ((to: Point) => void) | null } | null} */
  press = null;
  /** @type {Point | null} */
  loupeAt = null;
  /** Where on the screen, and when. @type {{ from: Point, time: number }} */
  lastTap = { from: [0, 0], time: -Infinity };

  /**
   * @param {Side} side
   * @param {PaneListener} listener
   */
  constructor(side, listener) {
    this.side = side;
    this.listener = listener;
    this.section = byId(`${side}-pane`, HTMLElement);
    this.stage = byId(`${side}-stage`, HTMLElement);
    this.image = byId(`${side}-image`, HTMLImageElement);
    this.shapes = byId(`${side}-shapes`, SVGSVGElement);
    this.loupe = byId(`${side}-loupe`, HTMLCanvasElement);
    this.readout = byId(`${side}-readout`, HTMLElement);
    this.stage.addEventListener("pointerdown", (event) => this.pointerDown(event));
    this.stage.addEventListener("pointermove", (event) => this.pointerMove(event));
    this.stage.addEventListener("pointerup", (event) => this.pointerEnd(event));
    this.stage.addEventListener("pointercancel", (event) => this.pointerEnd(event));
    this.stage.addEventListener("pointerleave", () => this.magnify(null));
    this.stage.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    byId(`${side}-in`, HTMLButtonElement).onclick = () => this.zoomAbout(this.centre, 1.5);
    byId(`${side}-out`, HTMLButtonElement).onclick = () => this.zoomAbout(this.centre, 1 / 1.5);
    byId(`${side}-whole`, HTMLButtonElement).onclick = () => this.showWhole();
    new ResizeObserver(() => (this.framed ? this.show(this.framed) : listener.changed())).observe(this.stage);
  }

  /** @param {Frame} frame */
  open(frame) {
    const src = byId("frames", HTMLTemplateElement).content.children[frame.index].getAttribute("src");
    this.frame = frame;
    Object.assign(this.image, { src, width: frame.width, height: frame.height });
    byId(`${this.side}-file`, HTMLElement).textContent = frame.name;
  }

  showWhole() {
    this.show([[0, 0], [this.frame.width, this.frame.height]]);
  }

  /** @param {Point[]} points */
  show(points) {
    const { x0, y0, x1, y1 } = boundsOf(points);
    const { clientWidth, clientHeight } = this.stage;
    this.zoom = Math.min(clientWidth / (x1 - x0), clientHeight / (y1 - y0), MOST_ZOOM) || 1;
    this.centre = [(x0 + x1) / 2, (y0 + y1) / 2];
    this.framed = points;
    this.listener.changed();
  }

  /** @type {(at: Point, factor: number) => void} */
  zoomAbout(at, factor) {
    const whole = Math.min(this.stage.clientWidth / this.frame.width, this.stage.clientHeight / this.frame.height);
    const zoom = Math.min(Math.max(this.zoom * factor, whole / 2), MOST_ZOOM);
    const kept = this.zoom / zoom;
    this.zoom = zoom;
    this.moveTo([at[0] + (this.centre[0] - at[0]) * kept, at[1] + (this.centre[1] - at[1]) * kept]);
  }

  /** @param {Point} centre */
  moveTo(centre) {
    this.centre = this.clamped(centre);
    this.framed = null;
    this.listener.changed();
  }

  /** Pans only if the point is out of view. @param {Point} at */
  reveal(at) {
    const [[x, y], { clientWidth, clientHeight }] = [this.toStage(at), this.stage];
    if (clientWidth && (x < 0 || y < 0 || x > clientWidth || y > clientHeight)) this.moveTo(at);
  }

  /** @type {(at: Point) => Point} */
  clamped([x, y]) {
    return [Math.min(Math.max(x, 0), this.frame.width), Math.min(Math.max(y, 0), this.frame.height)];
  }

  /** A point of the frame, in CSS pixels from the stage's corner. @type {(at: Point) => Point} */
  toStage([x, y]) {
    return [
      (x - this.centre[0]) * this.zoom + this.stage.clientWidth / 2,
      (y - this.centre[1]) * this.zoom + this.stage.clientHeight / 2,
    ];
  }

  /** Measured from where the browser has really put the image, so it holds at any zoom and display scale. @type {(client: Point) => Point} */
  toFrame([x, y]) {
    const { left, top, width, height } = this.image.getBoundingClientRect();
    return [((x - left) / width) * this.frame.width, ((y - top) / height) * this.frame.height];
  }

  layOut() {
    const [x, y] = this.toStage([0, 0]);
    this.image.style.transform = `translate(${x}px, ${y}px) scale(${this.zoom})`;
    this.image.style.imageRendering = this.zoom >= 3 ? "pixelated" : "auto";
    this.magnify(this.loupeAt);
  }

  /** Shows the loupe and the coordinates for a point of the frame, or hides them. @param {Point | null} at */
  magnify(at) {
    this.loupeAt = at;
    this.loupe.hidden = !at;
    this.readout.textContent = at ? `${at[0].toFixed(1)}, ${at[1].toFixed(1)}` : `${Math.round(this.zoom * 100)} %`;
    const context = this.loupe.getContext("2d");
    if (!at || !context) return;
    const [x, y] = this.toStage(at);
    this.loupe.classList.toggle("dodging", x < LOUPE_PX + 50 && y < LOUPE_PX + 50);
    this.loupe.width = this.loupe.height = Math.round(LOUPE_PX * devicePixelRatio);
    const [middle, power] = [LOUPE_PX / 2, Math.max(2, this.zoom * 4)];
    context.scale(this.loupe.width / LOUPE_PX, this.loupe.width / LOUPE_PX);
    context.imageSmoothingEnabled = false;
    const { width, height } = this.frame;
    context.drawImage(this.image, middle - at[0] * power, middle - at[1] * power, width * power, height * power);
    const sight = new Path2D(`M${middle} ${middle}m-24 0h19m10 0h19m-24 -24v19m0 10v19`);
    for (const [strokeStyle, lineWidth] of [["#000", 3], ["#fff", 1]]) {
      Object.assign(context, { strokeStyle, lineWidth }).stroke(sight);
    }
  }

  /** How near a pointer must come to take hold of something, in the frame's pixels. @param {PointerEvent} event */
  reach(event) {
    return (event.pointerType === "touch" ? 16 : 7) / this.zoom;
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    this.zoomAbout(this.toFrame([event.clientX, event.clientY]), Math.exp(-pixels / (event.ctrlKey ? 150 : 400)));
  }

  /** @param {PointerEvent} event */
  pointerDown(event) {
    if (event.button !== 0) return;
    /** @type {Point} */
    const from = [event.clientX, event.clientY];
    this.stage.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, from);
    this.press = this.pointers.size === 1 ? { from, at: this.toFrame(from), moved: false, drag: null } : null;
    this.magnify(this.press?.at ?? null);
  }

  /** @param {PointerEvent} event */
  pointerMove(event) {
    /** @type {Point} */
    const now = [event.clientX, event.clientY];
    const [before, at, press] = [this.pointers.get(event.pointerId), this.toFrame(now), this.press];
    if (!before) {
      this.stage.style.cursor = this.listener.cursor(this, at, this.reach(event));
      this.magnify(at);
      return;
    }
    this.pointers.set(event.pointerId, now);
    const other = [...this.pointers.values()].find((point) => point !== now);
    if (other) this.zoomAbout(this.toFrame(other), (distance(now, other) + 1) / (distance(before, other) + 1));
    if (!press || (!press.moved && distance(now, press.from) < DRAG_FROM_PX)) return;
    if (!press.moved) press.drag = this.listener.grab(this, press.at, this.reach(event));
    press.moved = true;
    if (press.drag) {
      press.drag(at);
    } else {
      this.loupeAt = null;
      this.moveTo([this.centre[0] + press.at[0] - at[0], this.centre[1] + press.at[1] - at[1]]);
    }
  }

  /** @param {PointerEvent} event */
  pointerEnd(event) {
    const press = this.press;
    this.pointers.delete(event.pointerId);
    this.press = this.loupeAt = null;
    if (press && !press.moved && event.type === "pointerup") {
      // The first half of a double click may have moved the view, so the second would land anywhere.
      const { from, time } = this.lastTap;
      const again = event.timeStamp - time < DOUBLE_CLICK_MS && distance(from, press.from) < DRAG_FROM_PX;
      this.lastTap = { from: press.from, time: event.timeStamp };
      if (!again) this.listener.tap(this, press.at, this.reach(event));
    }
    this.listener.changed();
  }
}
