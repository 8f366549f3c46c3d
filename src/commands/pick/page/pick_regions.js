// The regions being edited: what they hold, their history, and the regions file in both directions.
import { boxAround, placeTemplate } from "./template.js";

/** @import { Areas, Box, Point, Template } from "./template.js" */
/** @typedef {"game" | "studio"} Side */
/** @typedef {{ game: Map<string, Point>, studio: Map<string, Point>, areas: Areas | null }} Picks `areas` is null while the template places them */
/** @typedef {{ file: string, width: number, height: number }} Frame */
/** @typedef {{ name: string, regions_path: string, regions: unknown, template: Template, game: Frame, studio?: Frame }} CaptureData */

/**
 * @param {unknown} value
 * @param {number} count
 * @param {string} place
 * @returns {number[]}
 */
function numbersAt(value, count, place) {
  if (Array.isArray(value) && value.length === count && value.every(Number.isFinite)) return value;
  throw new Error(`${place} should be a list of ${count} numbers`);
}

/** @type {(value: unknown, place: string) => Point} */
function pointAt(value, place) {
  const [x, y] = numbersAt(value, 2, place);
  return [x, y];
}

/**
 * Throws an Error that names the place when `file` is no regions file.
 * @param {any} file
 * @returns {Picks}
 */
export function picksFromFile(file) {
  if (file?.units) throw new Error("it is a patch file, not a regions file");
  if (!file?.game || typeof file.game !== "object") throw new Error('it has no "game" part');
  if (file.version > 1) throw new Error(`version ${file.version} needs a newer rigcal`);
  /** @param {Side} side */
  const landmarks = (side) =>
    new Map(Object.entries(file[side]?.landmarks ?? {}).map(([name, at]) => [name, pointAt(at, `landmark ${name}`)]));
  const boxes = Object.entries(file.game.boxes ?? {}).map(([name, box]) => {
    const [x, y, width, height] = numbersAt(box, 4, `box ${name}`);
    return boxAround(name, [x, y], width, height);
  });
  const mask = Array.from(file.game.mask ?? [], (point) => pointAt(point, "each mask point"));
  const exclude = Array.from(file.game.exclude ?? [], (box) => {
    const [x0, y0, x1, y1] = numbersAt(box, 4, "each exclusion");
    return { name: "", x0, y0, x1, y1 };
  });
  const areas = boxes.length || mask.length || exclude.length ? { boxes, mask, exclude } : null;
  return { game: landmarks("game"), studio: landmarks("studio"), areas };
}

/** @type {(box: Box, frame: Frame) => boolean} */
export const fitsFrame = (box, frame) => box.x0 >= 0 && box.y0 >= 0 && box.x1 <= frame.width && box.y1 <= frame.height;

/** One capture's regions, with undo. */
export class Capture {
  /** @type {Picks[]} */
  past = [];
  /** @type {Picks[]} */
  future = [];

  /** @param {CaptureData} data */
  constructor(data) {
    this.data = data;
    /** @type {Side[]} */
    this.sides = data.studio ? ["game", "studio"] : ["game"];
    this.picks = picksFromFile(data.regions);
    this.adopt(this.picks);
    this.savedText = this.fileText();
    this.onDisk = this.picks.game.size > 0;
  }

  /** As in rigcal itself, exclusions with no boxes and no mask add to the template's. @param {Picks} picks */
  adopt(picks) {
    this.picks = picks;
    if (!picks.areas || picks.areas.boxes.length || picks.areas.mask.length) return;
    const given = picks.areas.exclude;
    picks.areas = null;
    this.ownAreas().exclude.push(...given);
  }

  /** The template's landmarks in its order, then any others of the file. */
  landmarkNames() {
    const asked = this.data.template.landmarks.map((item) => item.name);
    return [...new Set([...asked, ...this.picks.game.keys(), ...this.picks.studio.keys()])];
  }

  /** @param {Side} side */
  placed(side) {
    return placeTemplate(this.data.template, this.picks[side]);
  }

  /** What will be saved: the user's own areas, or the template's without the boxes that fall off a frame. */
  areas() {
    if (this.picks.areas) return this.picks.areas;
    const [game, studio] = [this.placed("game"), this.placed("studio")];
    if (!game) return null;
    const studioFrame = this.data.studio;
    game.boxes = game.boxes.filter(
      (box, i) => fitsFrame(box, this.data.game) && (!studio || !studioFrame || fitsFrame(studio.boxes[i], studioFrame)),
    );
    return game;
  }

  /** The areas, cut loose from the template so that they can be changed. */
  ownAreas() {
    this.picks.areas = this.areas() ?? { boxes: [], mask: [], exclude: [] };
    return this.picks.areas;
  }

  /** Call it before each change. */
  remember() {
    this.past.push(structuredClone(this.picks));
    this.future = [];
  }

  /** @param {"past" | "future"} toward */
  travel(toward) {
    const picks = this[toward].pop();
    if (!picks) return;
    this[toward === "past" ? "future" : "past"].push(this.picks);
    this.picks = picks;
  }

  fileText() {
    /** @param {number[]} values */
    const list = (values) => `[${values.map((value) => Math.round(value * 100) / 100).join(", ")}]`;
    /** @type {(brackets: string, key: string, lines: string[]) => string} */
    const part = (brackets, key, lines) =>
      `    "${key}": ${brackets[0]}${lines.map((line) => `\n      ${line}`).join(",")}\n    ${brackets[1]}`;
    /** @param {Side} side */
    const landmarks = (side) =>
      part("{}", "landmarks", [...this.picks[side]].map(([name, at]) => `${JSON.stringify(name)}: ${list(at)}`));
    /** @param {Box} box */
    const centred = ({ name, x0, y0, x1, y1 }) =>
      `${JSON.stringify(name)}: ${list([(x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0])}`;
    const { boxes, mask, exclude } = this.areas() ?? { boxes: [], mask: [], exclude: [] };
    const game = [
      landmarks("game"),
      part("{}", "boxes", boxes.map(centred)),
      part("[]", "mask", mask.map(list)),
      part("[]", "exclude", exclude.map((box) => list([box.x0, box.y0, box.x1, box.y1]))),
    ];
    const studio = this.picks.studio.size ? `,\n  "studio": {\n${landmarks("studio")}\n  }` : "";
    return `{\n  "version": 1,\n  "game": {\n${game.join(",\n")}\n  }${studio}\n}\n`;
  }

  unsaved() {
    return this.fileText() !== this.savedText;
  }

  /** Enough landmarks that every frame has, for a file that rigcal can use. */
  complete() {
    return this.landmarkNames().filter((name) => this.sides.every((side) => this.picks[side].has(name))).length >= 3;
  }
}
