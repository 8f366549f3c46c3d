// The side panel: which step this is, what to click next, and what is wrong.
import { byId, make } from "../../../output/page/dom.js";
import { fitsFrame } from "./pick_regions.js";

/** @import { Capture, Side } from "./pick_regions.js" */
/** @import { Editor } from "./pick.js" */

const WORDING = new Map([
  ["eye_right", ["V’s right eye", "The centre of the pupil, on the left of your screen."]],
  ["eye_left", ["V’s left eye", "The centre of the pupil, on the right of your screen."]],
  ["nose_tip", ["the tip of the nose", "The point nearest to you, above the nostrils."]],
  ["mouth", ["the middle of the mouth", "Where the lips meet, under the dip of the upper lip."]],
  ["chin", ["the bottom of the chin", "The lowest point of its front, in line with the mouth."]],
]);
const FRAME_WORDS = { game: "the game’s frame", studio: "the Studio’s frame" };

/** @type {(id: string, text: string) => void} */
export function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes `container` hold one button for each item. Buttons are reused, so that focus stays where it was.
 * @param {string} container
 * @param {{ text: string, pressed: boolean, done?: boolean, disabled?: boolean, act: () => void }[]} items
 */
function showButtons(container, items) {
  const parent = byId(container, HTMLElement);
  while (parent.children.length > items.length) parent.lastChild?.remove();
  items.forEach(({ text, pressed, done = false, disabled = false, act }, index) => {
    const button = parent.children[index] ?? parent.appendChild(make("button", {}));
    Object.assign(button, { disabled, onclick: act, ariaPressed: String(pressed), className: done ? "done" : "" });
    if (button.textContent !== text) button.textContent = text;
  });
}

/** @param {Capture} capture */
function troubleWith(capture) {
  for (const side of capture.sides) {
    const landmarks = capture.picks[side];
    const [right, left] = [landmarks.get("eye_right"), landmarks.get("eye_left")];
    if (right && left && right[0] > left[0]) {
      return `The eyes are swapped in ${FRAME_WORDS[side]}: V’s right eye is on the left of your screen.`;
    }
  }
  const off = capture.areas()?.boxes.find((box) => !fitsFrame(box, capture.data.game));
  return off ? `The box “${off.name}” is off the game’s frame. Choose it in the list, then move or remove it.` : "";
}

/** @type {(editor: Editor, side: Side) => void} */
function showLandmarkStep(editor, side) {
  const { capture, asking, selected } = editor;
  const [what, how] = WORDING.get(asking ?? "") ?? [`“${asking}”`, "Choose the same spot in both frames."];
  setText("prompt", asking ? `Click ${what}` : "All landmarks are placed");
  setText("advice", asking ? `In ${FRAME_WORDS[side]}. ${how}` : "Drag one to refine it, or pick it and use the arrow keys.");
  const current = asking ?? (selected?.kind === "landmark" ? selected.name : null);
  for (const spot of byId("diagram", SVGSVGElement).querySelectorAll("[data-landmark]")) {
    const name = spot.getAttribute("data-landmark") ?? "";
    spot.setAttribute("class", name === current ? "spot asked" : capture.picks[side].has(name) ? "spot placed" : "spot");
  }
  showButtons(
    "items",
    capture.landmarkNames().map((name) => ({
      text: name,
      pressed: name === current,
      done: capture.picks[side].has(name),
      act: () => editor.ask(name),
    })),
  );
}

/** @param {Editor} editor */
function showAreaStep(editor) {
  const { capture, step, selected } = editor;
  const kind = step === "boxes" ? "boxes" : "exclude";
  const boxes = capture.areas()?.[kind] ?? [];
  setText("prompt", step === "boxes" ? "Check the boxes" : "Check the mask");
  setText(
    "advice",
    step === "boxes"
      ? "Each should sit on what it is named for, clear of loose hair and makeup. Drag one to move it, or its corners to resize it."
      : "The blue outline should hold only bare skin; the orange boxes are left out. Drag a small dot to add a point.",
  );
  showButtons(
    "items",
    boxes.map((box, index) => ({
      text: box.name || `left out ${index + 1}`,
      pressed: selected?.kind === kind && selected.index === index,
      act: () => editor.select({ kind, index }),
    })),
  );
  setText("add", step === "boxes" ? "Add a box" : "Leave out an area");
}

/** @param {Editor} editor */
function showStatus({ capture, notice }) {
  const trouble = notice || troubleWith(capture);
  const saved = capture.onDisk && !capture.unsaved();
  const status = byId("status", HTMLElement);
  status.hidden = !trouble && !capture.complete();
  status.className = `notice ${trouble ? "bad" : saved ? "good" : ""}`;
  const words = saved ? "Nothing unsaved. The file belongs at" : "Ready to save. Then move the download to";
  setText("status-text", trouble || words);
  setText("status-path", trouble ? "" : capture.data.regions_path);
  byId("save", HTMLButtonElement).disabled = !capture.complete();
}

/** @param {Editor} editor */
export function showGuide(editor) {
  const { captures, capture, step, selected } = editor;
  const onLandmarks = step === "game" || step === "studio";
  showButtons(
    "captures",
    captures.map((other) => ({
      text: other.data.name,
      pressed: other === capture,
      done: other.onDisk && !other.unsaved(),
      act: () => editor.open(other),
    })),
  );
  const labels = { game: "Game", studio: "Studio", boxes: "Boxes", mask: "Mask" };
  showButtons(
    "steps",
    [...capture.sides, .../** @type {const} */ (["boxes", "mask"])].map((name, index) => ({
      text: `${index + 1} ${labels[name]}`,
      pressed: name === step,
      disabled: (name === "boxes" || name === "mask") && !capture.areas(),
      act: () => editor.goTo(name),
    })),
  );
  if (onLandmarks) showLandmarkStep(editor, step);
  else showAreaStep(editor);
  showStatus(editor);

  const name = byId("name", HTMLInputElement);
  const box = selected?.kind === "boxes" ? capture.areas()?.boxes[selected.index] : null;
  if (document.activeElement !== name) name.value = box?.name ?? "";
  byId("naming", HTMLElement).hidden = !box;
  byId("diagram", SVGSVGElement).toggleAttribute("hidden", !onLandmarks);
  byId("add", HTMLElement).hidden = onLandmarks;
  byId("reset", HTMLElement).hidden = !capture.picks.areas || !capture.placed("game");
  byId("remove", HTMLButtonElement).disabled = !selected;
  byId("undo", HTMLButtonElement).disabled = !capture.past.length;
  byId("redo", HTMLButtonElement).disabled = !capture.future.length;
}
