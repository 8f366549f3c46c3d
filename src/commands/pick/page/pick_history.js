// Undo and redo, across captures. Each entry knows where its change was made.

/** @import { Capture, Picks } from "./pick_capture.js" */
/** @import { Part, Step } from "./pick_edit.js" */
/** @typedef {{ capture: Capture, step: Step, selected: Part | null }} Place */

export class EditHistory {
  /** @type {{ picks: Picks[], place: Place }[]} */
  past = [];
  /** @type {{ picks: Picks[], place: Place }[]} */
  future = [];

  /** @param {Capture[]} captures */
  constructor(captures) {
    this.captures = captures;
  }

  /** Call it before each change. One clone of all keeps what captures share shared. @param {Place} place */
  remember({ capture, step, selected }) {
    this.past.push({ picks: structuredClone(this.captures.map((item) => item.picks)), place: { capture, step, selected } });
    this.future = [];
  }

  /**
   * @param {"past" | "future"} toward
   * @returns {Place | undefined} where the change that it took back, or made again, was made
   */
  travel(toward) {
    const entry = this[toward].pop();
    if (!entry) return undefined;
    this[toward === "past" ? "future" : "past"].push({ ...entry, picks: this.captures.map((item) => item.picks) });
    this.captures.forEach((capture, index) => (capture.picks = entry.picks[index]));
    return entry.place;
  }
}
