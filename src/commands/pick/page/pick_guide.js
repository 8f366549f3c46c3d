// The side panel: which step this is, what to do in it, and its list and buttons.
import { byId, make } from "../../../output/page/dom.js";
import { pointOf } from "./pick_edit.js";
import { skinCells } from "./pick_skin.js";
import { FRAME_WORDS, statusOf } from "./pick_status.js";

/** @import { Side } from "./pick_file.js" */
/** @import { Part } from "./pick_edit.js" */
/** @import { Editor } from "./pick_editor.js" */
/**
 * @typedef {object} Panel what a step shows. A button with no text is left out.
 * @property {string} prompt
 * @property {string} advice
 * @property {{ text: string, part: Part, done?: boolean }[]} items
 * @property {Partial<Record<"confirm" | "add" | "outline" | "reset", string>>} buttons
 */

const WORDING = new Map([
  ["eye_right", ["V’s right eye", "The centre of the pupil, on the left of your screen."]],
  ["eye_left", ["V’s left eye", "The centre of the pupil, on the right of your screen."]],
  ["nose_tip", ["the tip of the nose", "The point nearest to you, above the nostrils."]],
  ["mouth", ["the middle of the mouth", "Where the lips meet, under the dip of the upper lip."]],
  ["chin", ["the bottom of the chin", "The lowest point of its front, in line with the mouth."]],
]);
const STEP_LABELS = { game: "Game", studio: "Studio", boxes: "Boxes", skin: "Skin" };

/** @type {(id: string, text: string) => void} */
function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes `container` hold one button for each item. Buttons are reused, so that focus stays where it was.
 * @param {string} container
 * @param {{ text: string, pressed: boolean, done?: boolean, doubted?: boolean, disabled?: boolean, act: () => void }[]} items
 */
function showButtons(container, items) {
  const parent = byId(container, HTMLElement);
  while (parent.children.length > items.length) parent.lastChild?.remove();
  items.forEach(({ text, pressed, done = false, doubted = false, disabled = false, act }, index) => {
    const button = parent.children[index] ?? parent.appendChild(make("button", {}));
    const className = done ? "done" : doubted ? "doubted" : "";
    Object.assign(button, { disabled, className, onclick: act, ariaPressed: String(pressed) });
    if (button.textContent !== text) button.textContent = text;
  });
}

/** @type {(editor: Editor, side: Side) => Panel} */
function landmarkPanel({ capture, selected }, side) {
  const [{ landmarks }, doubt] = [capture.picks[side], capture.doubt(side)];
  const name = selected?.kind === "landmark" ? selected.name : null;
  const [what, how] = WORDING.get(name ?? "") ?? [`“${name}”`, "Choose the same spot in both frames."];
  let words = ["Check the landmarks", `In ${FRAME_WORDS[side]}. Drag one that is off, or choose it and use the arrow keys.`];
  if (doubt) words = ["Is this V’s face?", "Correct any landmark that is off, then confirm them."];
  if (name) words = [`${landmarks.has(name) ? "Move" : "Click"} ${what}`, `In ${FRAME_WORDS[side]}. ${how}`];
  return {
    prompt: words[0],
    advice: words[1],
    items: capture.landmarkNames().map((text) => ({ text, part: { kind: "landmark", side, name: text }, done: landmarks.has(text) })),
    buttons: { confirm: doubt && "Confirm", reset: landmarks.size ? "Clear all" : "" },
  };
}

/** @type {(editor: Editor) => Panel} */
function boxPanel({ capture }) {
  return {
    prompt: "Check the boxes",
    advice: "Each should sit on what it is named for, clear of hair and makeup. Those that you leave alone follow the landmarks.",
    items: capture.boxes().map((box, index) => ({ text: box.name, part: { kind: "boxes", index } })),
    buttons: { add: "Add a box", reset: capture.boxesEdited() ? "Start from the template" : "" },
  };
}

/** @type {(editor: Editor) => Panel} */
function skinPanel({ capture }) {
  const { mask, exclude } = capture.picks;
  /** @type {(kind: "mask" | "exclude", label: string) => Panel["items"]} */
  const listed = (kind, label) => capture.picks[kind].map((_, index) => ({ text: `${label} ${index + 1}`, part: { kind, index } }));
  const { skin } = capture.data;
  const what = !skinCells(skin, capture.picks)
    ? "To see the skin for these landmarks, save and run rigcal pick again."
    : skin.failure
      ? `No skin was found: ${skin.failure}.`
      : "The fit uses the tinted skin.";
  const how = mask.length ? "Drag a small dot to add a point to your outline." : "Leave out what it should not use, or draw your own outline.";
  return {
    prompt: "Check the skin",
    advice: `${what} ${how}`,
    items: [...listed("exclude", "left out"), ...listed("mask", "point")],
    buttons: {
      add: "Leave out an area",
      outline: mask.length ? "Add a point" : capture.placed("game") ? "Draw an outline" : "",
      reset: mask.length || exclude.length ? "Leave it to rigcal" : "",
    },
  };
}

/** @type {(editor: Editor, panel: Panel) => void} */
function showPanel(editor, { prompt, advice, items, buttons }) {
  setText("prompt", prompt);
  setText("advice", advice);
  const chosen = JSON.stringify(editor.selected);
  showButtons(
    "items",
    items.map(({ text, part, done }) => ({ text, done, pressed: JSON.stringify(part) === chosen, act: () => editor.choose(part) })),
  );
  for (const id of /** @type {const} */ (["confirm", "add", "outline", "reset"])) {
    setText(id, buttons[id] ?? "");
    byId(id, HTMLElement).hidden = !buttons[id];
  }
}

/** @param {Editor} editor */
function showDiagram({ capture, step, selected }) {
  const diagram = byId("diagram", SVGSVGElement);
  const onLandmarks = step === "game" || step === "studio";
  diagram.toggleAttribute("hidden", !onLandmarks);
  for (const spot of onLandmarks ? diagram.querySelectorAll("[data-landmark]") : []) {
    const name = spot.getAttribute("data-landmark") ?? "";
    const placed = onLandmarks && capture.picks[step].landmarks.has(name);
    spot.setAttribute("class", selected?.kind === "landmark" && selected.name === name ? "spot asked" : placed ? "spot placed" : "spot");
  }
}

/** @param {Editor} editor */
function showTabs(editor) {
  const { captures, capture, step } = editor;
  showButtons(
    "captures",
    captures.map((other) => ({
      text: other.data.name,
      pressed: other === capture,
      done: other.ready(),
      doubted: !other.problem(),
      act: () => editor.open(other),
    })),
  );
  const nothingPlaced = !capture.boxes().length && !capture.picks.mask.length;
  showButtons(
    "steps",
    [...capture.sides, .../** @type {const} */ (["boxes", "skin"])].map((name, index) => ({
      text: `${index + 1} ${STEP_LABELS[name]}`,
      pressed: name === step,
      disabled: (name === "boxes" || name === "skin") && nothingPlaced,
      act: () => editor.goTo(name),
    })),
  );
}

/** @param {Editor} editor */
export function showGuide(editor) {
  const { capture, step, selected, history, saver } = editor;
  showTabs(editor);
  showPanel(editor, step === "boxes" ? boxPanel(editor) : step === "skin" ? skinPanel(editor) : landmarkPanel(editor, step));
  showDiagram(editor);

  const { tone, text, path = "" } = statusOf(editor);
  byId("status", HTMLElement).className = `notice ${tone}`;
  setText("status-text", text);
  setText("status-path", path);

  const name = byId("name", HTMLInputElement);
  const box = selected?.kind === "boxes" ? capture.boxes()[selected.index] : null;
  if (document.activeElement !== name) name.value = box?.name ?? "";
  byId("naming", HTMLElement).hidden = !box;
  byId("download", HTMLElement).hidden = !saver.askForFolder;
  const savable = saver.ready().length;
  const enabled = { remove: selected && pointOf(capture, selected), undo: history.past.length, redo: history.future.length };
  for (const [id, on] of Object.entries({ ...enabled, save: savable, download: savable })) byId(id, HTMLButtonElement).disabled = !on;
}
