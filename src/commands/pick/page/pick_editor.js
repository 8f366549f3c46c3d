// The picker's state, and what each control does to it.
import { Capture, shareStudioMarks } from "./pick_capture.js";
import { boundsOf } from "./pick_check.js";
import { addBox, keptInside, partAt, pointOf, removePart, renameBox, startMove, startOutline, stepOf } from "./pick_edit.js";
import { nameProblem, regionsFromJson } from "./pick_file.js";
import { showGuide } from "./pick_guide.js";
import { EditHistory } from "./pick_history.js";
import { Pane } from "./pick_pane.js";
import { Saver } from "./pick_save.js";
import { drawShapes } from "./pick_shapes.js";

/** @import { Point } from "./template.js" */
/** @import { CaptureData, Frame } from "./pick_capture.js" */
/** @import { LandmarkPart, Part, Step } from "./pick_edit.js" */
/** @import { Side } from "./pick_file.js" */
/** @import { Destination } from "./pick_save.js" */
/** @typedef {Destination & { frames: Frame[], captures: CaptureData[] }} PageData */

const NEW_BOX_SCREEN_PX = 44;

/** @param {unknown} error */
const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

export class Editor {
  /** @type {Step} */
  step = "game";
  /** What the keys and Remove act on. It always belongs to the step, so the panel shows it. @type {Part | null} */
  selected = null;
  /** Why the last action did nothing. */
  notice = "";

  /** @param {PageData} data */
  constructor(data) {
    this.captures = data.captures.map((item) => new Capture(item, data.frames));
    shareStudioMarks(this.captures);
    this.capture = this.captures.find((capture) => !capture.ready() || capture.setAside) ?? this.captures[0];
    this.history = new EditHistory(this.captures);
    this.saver = new Saver(this.captures, data);
    this.panes = { game: new Pane("game", this), studio: new Pane("studio", this) };
  }

  /** The one that the step is about. */
  pane() {
    return this.panes[this.step === "studio" ? "studio" : "game"];
  }

  /** The selected landmark, while it has no place yet. */
  awaited() {
    return this.selected?.kind === "landmark" && !pointOf(this.capture, this.selected) ? this.selected : null;
  }

  changed() {
    const focused = document.activeElement;
    for (const pane of Object.values(this.panes)) {
      pane.section.hidden = !this.capture.sides.includes(pane.side);
      pane.section.classList.toggle("active", pane === this.pane());
      pane.stage.tabIndex = pane === this.pane() ? 0 : -1;
      pane.layOut();
      drawShapes(pane, this);
    }
    showGuide(this);
    // The keyboard is never left on a control that has gone, or on the other picture.
    const stranded = focused && (!focused.isConnected || focused.matches(":disabled, [hidden], [hidden] *, .stage"));
    if (stranded) this.pane().stage.focus({ preventScroll: true });
  }

  /** @param {Capture} capture */
  show(capture) {
    this.capture = capture;
    this.selected = null;
    this.step = "game";
    for (const side of capture.sides) {
      this.panes[side].open(capture.frames[side]);
      this.showFace(side);
    }
  }

  /** Shows a capture at the first thing that is left to do. @param {Capture} capture */
  open(capture) {
    this.show(capture);
    this.goTo(capture.doubtedSide() ?? capture.problem()?.step ?? "game");
  }

  /** @param {Side} side */
  showFace(side) {
    const points = [...this.capture.picks[side].landmarks.values()];
    const { x0, y0, x1, y1 } = boundsOf(points);
    // About the distance between the eyes of a face from the front, which is 0.6 of that from eye to chin.
    const unit = Math.max(x1 - x0, 0.6 * (y1 - y0));
    if (points.length < 2 || unit < 4) this.panes[side].showWhole();
    else this.panes[side].show([[(x0 + x1) / 2 - 1.3 * unit, y0 - 2 * unit], [(x0 + x1) / 2 + 1.3 * unit, y0 + 2.5 * unit]]);
  }

  /** Asks for a missing landmark only where there are too few. @param {Step} step */
  goTo(step) {
    this.step = step;
    const needy = (step === "game" || step === "studio") && this.capture.picks[step].landmarks.size < 3;
    this.select(needy ? { kind: "landmark", side: step, name: this.capture.missing(step)[0] } : null);
  }

  /** @param {Part | null} part */
  select(part) {
    this.selected = part;
    if (part) this.step = stepOf(part);
    this.notice = "";
    this.changed();
  }

  /** Selects from the list. @param {Part} part */
  choose(part) {
    this.select(part);
    const at = pointOf(this.capture, part);
    if (at) this.pane().reveal(at);
    else this.pane().stage.focus({ preventScroll: true });
  }

  /** One undoable change, which returns what to select after it. @param {() => Part | null | void} change */
  edit(change) {
    this.history.remember(this);
    this.select(change() ?? null);
  }

  /** @type {(part: LandmarkPart, at: Point) => void} */
  place(part, at) {
    const [{ capture }, { side, name }] = [this, part];
    const { landmarks } = capture.picks[side];
    const isNew = !landmarks.has(name);
    // One that the user passed over, such as a chin behind a collar, is not asked for again.
    const names = capture.landmarkNames();
    const next = names.slice(names.indexOf(name) + 1).find((other) => !landmarks.has(other));
    this.edit(() => {
      landmarks.set(name, keptInside(at, capture.frames[side]));
      return isNew && next ? { ...part, name: next } : part;
    });
    if (isNew && landmarks.size === 2) this.showFace(side);
    const blank = capture.sides.find((other) => !capture.picks[other].landmarks.size);
    if (isNew && !next && blank && capture.problem()?.step !== side) this.goTo(blank);
  }

  /** @type {(pane: Pane, at: Point, reach: number) => void} */
  tap(pane, at, reach) {
    const [part, { selected }] = [partAt(this, pane.side, at, reach), this];
    const another = part?.kind === "landmark" && selected?.kind === "landmark" && part.name !== selected.name;
    if (selected?.kind === "landmark" && selected.side === pane.side && (this.awaited() || !another)) {
      if (String(pane.clamped(at)) === String(at)) this.place(selected, at);
    } else if (part || !this.awaited()) {
      this.select(part && "index" in part ? (part.kind === "mask" && part.between ? null : { kind: part.kind, index: part.index }) : part);
    }
  }

  /** @type {(pane: Pane, from: Point, reach: number) => ((to: Point) => void) | null} */
  grab(pane, from, reach) {
    const [part, awaited] = [partAt(this, pane.side, from, reach), this.awaited()];
    if (!part) return null;
    this.select(part.kind === "landmark" ? part : { kind: part.kind, index: part.index });
    this.history.remember(this);
    const move = startMove(this.capture, part);
    if (awaited?.side === pane.side) this.selected = awaited;
    return (to) => {
      pane.loupeAt = move([to[0] - from[0], to[1] - from[1]]);
      this.changed();
    };
  }

  /** @type {(pane: Pane, at: Point, reach: number) => string} */
  cursor(pane, at, reach) {
    const part = partAt(this, pane.side, at, reach);
    if (part && "corner" in part && part.corner !== undefined) return part.corner % 3 ? "nesw-resize" : "nwse-resize";
    return part ? "move" : pane === this.pane() && this.selected?.kind === "landmark" ? "crosshair" : "grab";
  }

  /** Moves what is selected, or one corner of it. @type {(part: Part, by: Point, corner?: number) => void} */
  nudge(part, by, corner) {
    this.edit(() => {
      this.pane().loupeAt = startMove(this.capture, { ...part, ...(corner && { corner }) })(by);
      return part;
    });
    this.choose(part);
  }

  confirm() {
    this.edit(() => void (this.capture.picks[this.pane().side].standing = "confirmed"));
    this.goTo(this.capture.doubtedSide() ?? this.capture.problem()?.step ?? this.step);
  }

  add() {
    const { centre, zoom } = this.pane();
    const side = Math.max(8, Math.round(NEW_BOX_SCREEN_PX / zoom));
    this.edit(() => addBox(this.capture, this.step === "boxes" ? "boxes" : "exclude", centre, side));
  }

  /** Starts the user's own outline, or adds a point to it before the selected one. */
  outline() {
    const index = this.selected?.kind === "mask" ? this.selected.index : 0;
    this.edit(() => {
      if (!this.capture.picks.mask.length) return startOutline(this.capture);
      startMove(this.capture, { kind: "mask", index, between: true })([0, 0]);
      return { kind: "mask", index };
    });
  }

  remove() {
    const { capture, selected } = this;
    if (!selected || this.awaited()) return;
    if (selected.kind === "boxes" && capture.boxes().length === 1) return this.refuse("One box must stay.");
    this.edit(() => {
      removePart(capture, selected);
      return selected.kind === "landmark" ? selected : null;
    });
  }

  /** Discards what the user did in this step. */
  reset() {
    const { capture, step } = this;
    this.edit(() => {
      if (step === "boxes") capture.picks.boxes = capture.unedited();
      else if (step === "skin") Object.assign(capture.picks, { mask: [], exclude: [] });
      else Object.assign(capture.picks[step], { landmarks: new Map(), standing: "given" });
    });
    if (step === "game" || step === "studio") this.showFace(step);
    this.goTo(step);
  }

  /** Says whether the selected box, if there is one, now has that name. @param {string} name */
  rename(name) {
    const { capture, selected } = this;
    if (selected?.kind !== "boxes" || capture.boxes()[selected.index].name === name) return true;
    const problem = nameProblem(name, capture.boxes());
    if (problem) this.refuse(problem);
    else this.edit(() => (renameBox(capture, selected.index, name), selected));
    return !problem;
  }

  /** @param {string} why */
  refuse(why) {
    this.notice = why;
    this.changed();
  }

  /** @param {"past" | "future"} toward */
  travel(toward) {
    this.selected = null;
    const place = this.history.travel(toward);
    if (place && place.capture !== this.capture) this.show(place.capture);
    this.step = place?.step ?? this.step;
    const part = place?.selected;
    // A redone removal leaves its place in the list to another part.
    const kept = part && (part.kind === "landmark" || (toward === "past" && pointOf(this.capture, part)));
    if (kept) this.choose(part);
    else this.goTo(this.step);
  }

  /** @param {"save" | "download"} way */
  async save(way) {
    try {
      await this.saver[way]();
      this.select(this.selected);
    } catch (error) {
      const cancelled = error instanceof DOMException && error.name === "AbortError";
      this.refuse(`Not saved: ${cancelled ? "no folder was chosen" : reasonOf(error)}. Save again, or use Download.`);
    }
  }

  /** A regions file for this capture, or a download for all that it has regions for. @param {File} file */
  async load(file) {
    try {
      const json = JSON.parse(await file.text());
      const isDownload = Array.isArray(json?.picks);
      const all = Array.from(isDownload ? json.picks : [{ regions: json }], (entry) => regionsFromJson(Object(entry).regions));
      const taken = (isDownload ? this.captures : [this.capture]).flatMap((capture) => {
        const regions = all.find((item) => !capture.foreignSide(item));
        return regions ? [{ capture, picks: capture.picksFrom(regions) }] : [];
      });
      if (!taken.length) throw new Error(`it was made for another picture (${all[0]?.game.stamp?.name ?? "of another size"})`);
      this.history.remember(this);
      for (const { capture, picks } of taken) capture.picks = picks;
      this.open(this.capture);
    } catch (error) {
      this.refuse(`${file.name} was not opened: ${reasonOf(error)}`);
    }
  }
}
