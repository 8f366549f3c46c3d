// One capture: what is picked in it, what follows from that, and whether it is ready and saved.
import { boxAround, placeTemplate } from "./template.js";
import { jsonFromRegions, jsonText, regionsFromJson } from "./pick_file.js";
import { boxProblem, faceShift, fitsFrame, landmarkProblem, maskProblem } from "./pick_check.js";
import { skinProblem } from "./pick_skin.js";

/** @import { Box, Point, Template } from "./template.js" */
/** @import { Landmarks, Regions, Side, Stamp } from "./pick_file.js" */
/** @import { Skin } from "./pick_skin.js" */
/** @import { Step } from "./pick_edit.js" */
/**
 * @typedef {object} Frame as src/commands/pick/page.c writes it
 * @property {number} index of its image in the page
 * @property {string} name
 * @property {string | null} inside its path from the folder, if that holds it
 * @property {number} width
 * @property {number} height
 * @property {string} sha256
 * @property {{ sure: boolean, landmarks: Record<string, Point> }} found
 */
/**
 * @typedef {object} CaptureData
 * @property {string} name
 * @property {{ path: string, inside: string | null, sha256: string | null }} home its regions file, which may not exist
 * @property {{ name: string, json: string, saved: number, downloaded: boolean }} [stored] the regions that a fit would read
 * @property {string[]} ignore
 * @property {Skin} skin
 * @property {Template} template
 * @property {boolean} usual_template whether a fit would choose it too
 * @property {number} game an index into the frames
 * @property {number} [studio]
 */
/** @typedef {{ landmarks: Landmarks, standing: "given" | "guess" | "confirmed" }} Marks */
/**
 * @typedef {object} Picks
 * @property {Marks} game
 * @property {Marks} studio which captures that show one Studio frame may share
 * @property {Map<string, Box | null>} boxes null for one that follows the landmarks
 * @property {Point[]} mask none leaves the skin to rigcal
 * @property {Box[]} exclude
 * @property {Regions["remarks"]} remarks
 */
/** @typedef {{ step: Step, text: string }} Problem */

/** Of the face's height. The finder seldom misses by more, and the fit may not line up from a landmark that does. */
const FAR_FROM_FOUND = 0.1;
/** A stored box this near the template's was never edited. */
const UNEDITED_PX = 0.02;

/** @param {number} value */
export const toHundredth = (value) => Math.round(value * 100) / 100;

/** @type {(frame: Frame) => Landmarks} */
const foundIn = (frame) => new Map(Object.entries(frame.found.landmarks));

/** The stored landmarks, or else the found ones. @type {(landmarks: Landmarks, frame: Frame) => Marks} */
function marksFrom(landmarks, frame) {
  if (landmarks.size) return { landmarks, standing: "given" };
  const found = foundIn(frame);
  return { landmarks: found, standing: found.size && !frame.found.sure ? "guess" : "given" };
}

/** @type {(stamp: Stamp | null, frame: Frame) => boolean} */
const isOfSize = (stamp, frame) => !stamp || (stamp.width === frame.width && stamp.height === frame.height);

export class Capture {
  /** The text of the regions that a fit would use as things stand; "" when those are not the page's. */
  settledText = "";
  /** The text that last went into a download. */
  sentText = "";
  /** Why stored regions were not taken whole. */
  setAside = "";
  /** @type {{ text: string, problem: Problem | null }} */
  #checked = { text: "", problem: null };

  /**
   * @param {CaptureData} data
   * @param {Frame[]} frames
   */
  constructor(data, frames) {
    this.data = data;
    /** @type {Side[]} */
    this.sides = data.studio === undefined ? ["game"] : ["game", "studio"];
    this.frames = { game: frames[data.game], studio: frames[data.studio ?? data.game] };
    const blank = regionsFromJson({ game: {} });
    const stored = data.stored ? regionsFromJson(JSON.parse(data.stored.json)) : blank;
    const foreign = this.foreignSide(stored);
    const usable = { ...(foreign === "game" ? blank : stored), ...(foreign && { studio: blank.studio }), remarks: stored.remarks };
    this.picks = this.picksFrom(usable);
    this.onDisk = Boolean(data.stored);
    /** When they were last corrected, as a download records it. */
    this.savedAt = data.stored?.saved ?? 0;
    this.openingText = this.fileText();
    const guessed = this.sides.some((side) => !stored[side].landmarks.size && !this.frames[side].found.sure);
    if (foreign) this.setAside = `${data.stored?.name} was made for another picture (${stored[foreign].stamp?.name}).`;
    else if (!guessed && (data.usual_template || stored.boxes.length)) this.settledText = this.openingText;
  }

  /** The side whose picture is not the one that the regions were made for. @type {(regions: Regions) => Side | null} */
  foreignSide({ game, studio }) {
    const { sha256 } = this.frames.game;
    if (!isOfSize(game.stamp, this.frames.game) || (game.stamp?.sha256 ?? sha256) !== sha256) return "game";
    return this.sides.includes("studio") && !isOfSize(studio.stamp, this.frames.studio) ? "studio" : null;
  }

  /** @type {(regions: Regions) => Picks} */
  picksFrom(regions) {
    const { mask, exclude, remarks } = regions;
    const game = marksFrom(regions.game.landmarks, this.frames.game);
    /** @type {Marks} */
    const studio = this.sides.includes("studio")
      ? marksFrom(regions.studio.landmarks, this.frames.studio)
      : { landmarks: regions.studio.landmarks, standing: "given" };
    const placed = this.templateBoxes(game.landmarks);
    /** @param {Box} box */
    const unedited = ({ name, x0, y0, x1, y1 }) => {
      const twin = placed.get(name);
      return twin && [twin.x0 - x0, twin.y0 - y0, twin.x1 - x1, twin.y1 - y1].every((off) => Math.abs(off) <= UNEDITED_PX);
    };
    const given = new Map(regions.boxes.map((box) => [box.name, unedited(box) ? null : box]));
    return { game, studio, boxes: given.size ? given : this.unedited(), mask, exclude, remarks };
  }

  /** @returns {Picks["boxes"]} */
  unedited() {
    return new Map(this.data.template.boxes.map(({ name }) => [name, null]));
  }

  /** The template's landmarks in its order, then any others of the file. */
  landmarkNames() {
    const asked = this.data.template.landmarks.map((item) => item.name);
    return [...new Set([...asked, ...this.picks.game.landmarks.keys(), ...this.picks.studio.landmarks.keys()])];
  }

  /** @param {Side} side */
  missing(side) {
    return this.landmarkNames().filter((name) => !this.picks[side].landmarks.has(name));
  }

  /** @param {Side} side */
  placed(side) {
    return placeTemplate(this.data.template, this.picks[side].landmarks);
  }

  /** As a file would hold them, without those that fall off the game's frame. @param {Landmarks} landmarks */
  templateBoxes(landmarks) {
    const boxes = (placeTemplate(this.data.template, landmarks)?.boxes ?? []).map(({ name, x0, y0, x1, y1 }) =>
      boxAround(name, [(x0 + x1) / 2, (y0 + y1) / 2].map(toHundredth), toHundredth(x1 - x0), toHundredth(y1 - y0)),
    );
    return new Map(boxes.filter((box) => fitsFrame(box, this.frames.game)).map((box) => [box.name, box]));
  }

  /** The user's boxes, and the template's where they fit both frames. */
  boxes() {
    const placed = this.templateBoxes(this.picks.game.landmarks);
    for (const box of (this.sides.includes("studio") && this.placed("studio")?.boxes) || []) {
      if (!fitsFrame(box, this.frames.studio)) placed.delete(box.name);
    }
    return [...this.picks.boxes].flatMap(([name, box]) => box ?? placed.get(name) ?? []);
  }

  boxesEdited() {
    const { boxes } = this.picks;
    return boxes.size !== this.data.template.boxes.length || [...boxes.values()].some(Boolean);
  }

  /** A file with boxes or a mask gets nothing from a template, so it lists every box. @returns {Regions} */
  regions() {
    const { game, studio, mask, exclude, remarks } = this.picks;
    /** @type {(frame: Frame) => Stamp} */
    const stampOf = ({ name, width, height }) => ({ name, width, height });
    const listed = this.boxesEdited() || mask.length || !this.data.usual_template;
    return {
      game: { landmarks: game.landmarks, stamp: { ...stampOf(this.frames.game), sha256: this.frames.game.sha256 } },
      studio: { landmarks: studio.landmarks, stamp: this.sides.includes("studio") ? stampOf(this.frames.studio) : null },
      boxes: listed ? this.boxes() : [],
      mask,
      exclude,
      remarks,
    };
  }

  fileText() {
    return jsonText(jsonFromRegions(this.regions()));
  }

  /** The first thing that a fit would refuse, judged on the very text that it would read. @returns {Problem | null} */
  problem() {
    const text = this.fileText();
    if (text !== this.#checked.text) this.#checked = { text, problem: this.#problemWith(regionsFromJson(JSON.parse(text))) };
    return this.#checked.problem;
  }

  /** @type {(regions: Regions) => Problem | null} */
  #problemWith(regions) {
    /** @type {Problem[]} */
    const problems = this.sides.map((side) => ({ step: side, text: landmarkProblem(regions[side].landmarks, this.frames[side]) }));
    problems.push(
      { step: "boxes", text: boxProblem(regions, this.frames.game, this.data.ignore) },
      { step: "skin", text: maskProblem(regions) || skinProblem(this.data.skin, regions) },
    );
    return problems.find((problem) => problem.text) ?? null;
  }

  /** Why the landmarks must be confirmed, or "". @param {Side} side */
  doubt(side) {
    const [{ landmarks, standing }, frame] = [this.picks[side], this.frames[side]];
    if (standing === "guess") return "rigcal is unsure of this face.";
    const far = standing === "given" && frame.found.sure && faceShift(landmarks, foundIn(frame)) > FAR_FROM_FOUND;
    return far ? "These are far from where rigcal finds them, as another capture’s would be. A fit fails if they are off." : "";
  }

  doubtedSide() {
    return this.sides.find((side) => this.doubt(side));
  }

  ready() {
    return !this.doubtedSide() && !this.problem();
  }

  /**
   * "saved": the disk has it. "found": a fit will find the same by itself. "sent": it went into a download, which a
   * page cannot follow. "unplaced": there is nothing to save yet.
   * @returns {"saved" | "found" | "sent" | "unplaced" | "unsaved"}
   */
  state() {
    const text = this.fileText();
    if (this.sentText) return text === this.sentText ? "sent" : "unsaved";
    if (text === this.settledText) return this.onDisk ? "saved" : "found";
    return text === this.openingText && !this.ready() ? "unplaced" : "unsaved";
  }
}

/** Captures that agree on a Studio frame's landmarks share them, so one correction serves all. @param {Capture[]} captures */
export function shareStudioMarks(captures) {
  /** @type {Map<string, Marks>} */
  const shared = new Map();
  for (const { data, picks } of captures) {
    const key = JSON.stringify([data.studio, picks.studio.standing, ...picks.studio.landmarks]);
    picks.studio = shared.get(key) ?? picks.studio;
    shared.set(key, picks.studio);
  }
}
