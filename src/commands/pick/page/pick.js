// The landmark picker: its state, and what each control does.
import { byId, embeddedJson, make } from "../../../output/page/dom.js";
import { boxAround } from "./template.js";
import { Capture, picksFromFile } from "./pick_regions.js";
import { Pane } from "./pick_pane.js";
import { nameProblem, partAt, removePart, shiftedBox, startMove } from "./pick_edit.js";
import { drawShapes } from "./pick_shapes.js";
import { showGuide } from "./pick_guide.js";

/** @import { Point } from "./template.js" */
/** @import { CaptureData, Side } from "./pick_regions.js" */
/** @import { Part, Step } from "./pick_edit.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Editor {
  /** @type {Step} */
  step = "game";
  /** The landmark that the next click places. @type {string | null} */
  asking = null;
  /** @type {Part | null} */
  selected = null;
  /** Why the last action did nothing. */
  notice = "";

  /** @param {CaptureData[]} data */
  constructor(data) {
    this.captures = data.map((item) => new Capture(item));
    this.capture = this.captures.find((capture) => !capture.complete()) ?? this.captures[0];
    this.panes = { game: new Pane("game", this), studio: new Pane("studio", this) };
  }

  /** @returns {Side} */
  side() {
    return this.step === "studio" ? "studio" : "game";
  }

  changed() {
    for (const pane of Object.values(this.panes)) {
      pane.section.hidden = !this.capture.sides.includes(pane.side);
      pane.section.classList.toggle("active", pane.side === this.side());
      pane.layOut();
      drawShapes(pane, this);
    }
    showGuide(this);
  }

  /** @param {Capture} capture */
  open(capture) {
    this.capture = capture;
    this.selected = null;
    const images = byId("frames", HTMLTemplateElement).content;
    for (const side of capture.sides) {
      const image = images.getElementById(`${side}-${this.captures.indexOf(capture)}`);
      this.panes[side].open(capture.data[side] ?? capture.data.game, image?.getAttribute("src") ?? "");
      this.showFace(side);
    }
    this.resume();
  }

  /** @param {Side} side */
  showFace(side) {
    const landmarks = this.capture.picks[side];
    const [right, left] = [landmarks.get("eye_right"), landmarks.get("eye_left")];
    const apart = right && left ? Math.hypot(left[0] - right[0], left[1] - right[1]) : 0;
    if (!right || !left || apart < 4) {
      this.panes[side].showWhole();
      return;
    }
    const [x, y] = [(right[0] + left[0]) / 2, (right[1] + left[1]) / 2];
    this.panes[side].show([[x - 1.3 * apart, y - 2 * apart], [x + 1.3 * apart, y + 2.5 * apart]]);
  }

  /** @param {Side} side */
  missing(side) {
    return this.capture.landmarkNames().filter((name) => !this.capture.picks[side].has(name));
  }

  /** Goes to the first thing that is left to do. */
  resume() {
    const { capture } = this;
    const unfinished = capture.sides.find((side) => this.missing(side).length);
    this.goTo(unfinished ?? (capture.areas() ? "boxes" : "game"));
  }

  /** @param {Step} step */
  goTo(step) {
    this.step = step;
    this.asking = step === "game" || step === "studio" ? (this.missing(step)[0] ?? null) : null;
    this.select(null);
  }

  /** @param {Part | null} part */
  select(part) {
    this.selected = part;
    this.notice = "";
    this.changed();
  }

  /** @param {string} name */
  ask(name) {
    const side = this.side();
    this.asking = name;
    this.select(this.capture.picks[side].has(name) ? { kind: "landmark", side, name } : null);
  }

  /** @type {(side: Side, name: string, at: Point) => void} */
  place(side, name, at) {
    const landmarks = this.capture.picks[side];
    const isNew = !landmarks.has(name);
    this.capture.remember();
    landmarks.set(name, at);
    if (isNew && name.startsWith("eye_") && landmarks.has("eye_left") && landmarks.has("eye_right")) this.showFace(side);
    const names = this.capture.landmarkNames();
    const missing = this.missing(side);
    // One that the user passed over, such as a chin behind a collar, is not asked for again.
    this.asking = missing.find((other) => names.indexOf(other) > names.indexOf(name)) ?? null;
    if (isNew && !this.asking) {
      const next = this.capture.sides.find((other) => other !== side && !this.capture.picks[other].size);
      this.goTo(next ?? (this.capture.complete() && this.capture.areas() ? "boxes" : side));
    }
    this.select({ kind: "landmark", side, name });
  }

  /** @type {(pane: Pane, at: Point, reach: number) => void} */
  tap(pane, at, reach) {
    const part = partAt(this, pane.side, at, reach);
    if (pane.side === this.side() && this.asking) {
      if (String(pane.clamped(at)) === String(at)) this.place(pane.side, this.asking, at);
      return;
    }
    if (part?.kind === "landmark" && part.side !== this.step) this.goTo(part.side);
    this.select(part?.kind === "mask" && part.between ? null : part);
  }

  /** @type {(pane: Pane, from: Point, reach: number) => ((to: Point) => void) | null} */
  grab(pane, from, reach) {
    const part = partAt(this, pane.side, from, reach);
    if (!part) return null;
    const move = startMove(this.capture, part, pane.frame);
    this.selected = part.kind === "landmark" ? part : { kind: part.kind, index: part.index };
    return (to) => {
      pane.loupeAt = move([to[0] - from[0], to[1] - from[1]]);
      this.changed();
    };
  }

  /** @type {(pane: Pane, at: Point, reach: number) => string} */
  cursor(pane, at, reach) {
    const part = partAt(this, pane.side, at, reach);
    if (part && "corner" in part && part.corner !== undefined) return part.corner % 3 ? "nesw-resize" : "nwse-resize";
    return part ? "move" : pane.side === this.side() && this.asking ? "crosshair" : "grab";
  }

  /** @param {Point} by */
  nudge(by) {
    const part = this.selected;
    if (!part) return;
    const pane = this.panes[part.kind === "landmark" ? part.side : "game"];
    pane.loupeAt = startMove(this.capture, part, pane.frame)(by);
    this.changed();
  }

  add() {
    const pane = this.panes.game;
    const kind = this.step === "boxes" ? "boxes" : "exclude";
    this.capture.remember();
    const boxes = this.capture.ownAreas()[kind];
    let number = 1;
    while (nameProblem(`box_${number}`, boxes)) number++;
    const side = Math.min(Math.max(8, Math.round(44 / pane.zoom)), pane.frame.width, pane.frame.height);
    const box = boxAround(kind === "boxes" ? `box_${number}` : "", pane.centre, side, side);
    const index = boxes.push(shiftedBox(box, undefined, [0, 0], pane.frame)) - 1;
    this.select({ kind, index });
  }

  remove() {
    if (!this.selected) return;
    removePart(this.capture, this.selected);
    this.goTo(this.selected.kind === "landmark" ? this.selected.side : this.step);
  }

  /** @param {string} name */
  rename(name) {
    const part = this.selected;
    if (part?.kind !== "boxes") return;
    this.notice = nameProblem(name, this.capture.areas()?.boxes.filter((_, index) => index !== part.index) ?? []);
    if (!this.notice) {
      this.capture.remember();
      this.capture.ownAreas().boxes[part.index].name = name;
    }
    this.changed();
  }

  placeTemplateAgain() {
    this.capture.remember();
    this.capture.picks.areas = null;
    this.select(null);
  }

  /** @param {"past" | "future"} toward */
  travel(toward) {
    const counts = () => String([this.capture.picks.game.size, this.capture.picks.studio.size]);
    const before = counts();
    this.capture.travel(toward);
    if (counts() === before) this.select(null);
    else this.resume();
  }

  save() {
    const { capture } = this;
    if (!capture.complete()) return;
    Object.assign(capture, { savedText: capture.fileText(), onDisk: true });
    const href = `data:application/json;charset=utf-8,${encodeURIComponent(capture.savedText)}`;
    make("a", { href, download: capture.data.regions_path.split("/").pop() }).click();
    this.changed();
  }

  /** @param {File} file */
  async load(file) {
    try {
      const picks = picksFromFile(JSON.parse(await file.text()));
      this.capture.remember();
      this.capture.adopt(picks);
      this.open(this.capture);
    } catch (error) {
      this.notice = `${file.name} was not opened: ${error instanceof Error ? error.message : error}`;
      this.changed();
    }
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.target instanceof HTMLInputElement) return;
    const [arrow, pane] = [ARROWS[event.key], this.panes[this.side()]];
    const stride = event.shiftKey ? 10 : event.altKey ? 0.25 : 1;
    const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (command === "z" || command === "y") this.travel(command === "z" && !event.shiftKey ? "past" : "future");
    else if (command === "s") this.save();
    else if (command) return;
    else if (arrow && this.selected) this.nudge([arrow[0] * stride, arrow[1] * stride]);
    else if (event.key === "Delete" || event.key === "Backspace") this.remove();
    else if (event.key === "Escape") this.goTo(this.step);
    else if ("+=-".includes(event.key)) pane.zoomAbout(pane.centre, event.key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
  }
}

function startPicker() {
  const editor = new Editor(/** @type {CaptureData[]} */ (embeddedJson("data")));
  const [name, chooser] = [byId("name", HTMLInputElement), byId("chooser", HTMLInputElement)];
  const actions = {
    undo: () => editor.travel("past"),
    redo: () => editor.travel("future"),
    open: () => chooser.click(),
    save: () => editor.save(),
    add: () => editor.add(),
    remove: () => editor.remove(),
    reset: () => editor.placeTemplateAgain(),
    "game-face": () => editor.showFace("game"),
    "studio-face": () => editor.showFace("studio"),
  };
  for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).onclick = action;
  name.onchange = () => editor.rename(name.value.trim());
  chooser.onchange = async () => {
    if (chooser.files?.length) await editor.load(chooser.files[0]);
    chooser.value = "";
  };
  addEventListener("keydown", (event) => editor.key(event));
  addEventListener("beforeunload", (event) => {
    if (editor.captures.some((capture) => capture.unsaved())) event.preventDefault();
  });
  editor.open(editor.capture);
}

startPicker();
