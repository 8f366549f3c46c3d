// The one message that says what is wrong, or else what is saved.
import { placeProblem } from "./pick_check.js";
import { pointOf } from "./pick_edit.js";
import { skinCells } from "./pick_skin.js";

/** @import { Capture } from "./pick_capture.js" */
/** @import { Editor } from "./pick_editor.js" */
/** @typedef {{ tone: "" | "good" | "warn" | "bad", text: string, path?: string }} Status */

export const FRAME_WORDS = { game: "the game’s frame", studio: "the Studio’s frame" };

/** What keeps the open capture from being ready. @type {(editor: Editor) => Status | null} */
function obstacleOf({ capture, selected }) {
  const [problem, doubted] = [capture.problem(), capture.doubtedSide()];
  if (!problem) return doubted ? { tone: "warn", text: `Confirm the landmarks in ${FRAME_WORDS[doubted]}. ${capture.doubt(doubted)}` } : null;
  const side = problem.step === "studio" ? "studio" : "game";
  const [{ landmarks }, where] = [capture.picks[side], FRAME_WORDS[side]];
  const underWay = !landmarks.size || (landmarks.size < 3 && selected && !pointOf(capture, selected));
  if (underWay && !placeProblem(landmarks, capture.frames[side])) return { tone: "", text: `Place the landmarks in ${where}.` };
  return { tone: "bad", text: `In ${where}, ${problem.text}.` };
}

/** @type {(editor: Editor) => Status} */
function savingOf({ captures, saver }) {
  const { folder, download_name, whole_folder } = saver.destination;
  const states = captures.map((capture) => capture.state());
  /** @param {Capture[]} some */
  const named = (some) => some.map((capture) => capture.data.name).join(", ");
  const unsaved = captures.filter((capture, index) => states[index] === "unsaved" && capture.ready());
  const unready = captures.filter((capture) => !capture.ready());
  const rest = unready.length ? `Not ready, and left out of a save: ${named(unready)}. ` : "";
  if (unsaved.length) {
    const ask = saver.askForFolder ? { text: " If Save asks for a folder, choose", path: folder } : { text: "" };
    return { tone: "warn", ...ask, text: `${rest}Ready to save: ${named(unsaved)}.${ask.text}` };
  }
  if (states.includes("sent")) {
    const move = whole_folder ? "If it arrived, move it as it is into" : "If it arrived, move it to";
    const text = `${rest}${download_name} went to your browser’s downloads. ${move}`;
    return { tone: "warn", text, path: whole_folder ? folder : captures[0].data.home.path };
  }
  if (rest) return { tone: "warn", text: rest.trim() };
  if (states.includes("found")) return { tone: "good", text: "Ready. rigcal placed these, and a fit will too. Save to keep them." };
  return { tone: "good", text: "Nothing unsaved." };
}

/** @type {(editor: Editor) => Status} */
export function statusOf(editor) {
  if (editor.notice) return { tone: "bad", text: editor.notice };
  const status = obstacleOf(editor) ?? savingOf(editor);
  const { setAside, data, picks } = editor.capture;
  const skinless = data.skin.failure && skinCells(data.skin, picks) ? "No skin was found for these landmarks, so a fit may fail." : "";
  const warning = setAside || skinless;
  return warning ? { ...status, tone: status.tone === "bad" ? "bad" : "warn", text: `${warning} ${status.text}` } : status;
}
