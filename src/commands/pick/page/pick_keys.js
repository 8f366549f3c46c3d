// What each key does.

/** @import { Point } from "./template.js" */
/** @import { Editor } from "./pick_editor.js" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_SCREEN_PX = 40;
const BOTTOM_RIGHT = 3;

/** Moves the selected part, or else the picture under the sight. @type {(editor: Editor, event: KeyboardEvent) => boolean} */
function arrowKey(editor, event) {
  const [pane, { selected }, resizing] = [editor.pane(), editor, event.ctrlKey || event.metaKey];
  const stride = (event.shiftKey ? 10 : event.altKey ? 0.25 : 1) * (selected ? 1 : PAN_SCREEN_PX / pane.zoom);
  const [dx, dy] = ARROWS[event.key].map((step) => step * stride);
  if (selected && !editor.awaited()) {
    editor.nudge(selected, [dx, dy], resizing ? BOTTOM_RIGHT : undefined);
  } else if (selected || event.target === pane.stage) {
    pane.stage.focus({ preventScroll: true });
    pane.moveTo([pane.centre[0] + dx, pane.centre[1] + dy]);
    pane.magnify(selected ? pane.centre : null);
  } else {
    return false;
  }
  return true;
}

/** Says whether the key was one of the picker's. @type {(editor: Editor, event: KeyboardEvent) => boolean} */
export function takeKey(editor, event) {
  const { key, target } = event;
  const command = event.ctrlKey || event.metaKey ? key.toLowerCase() : "";
  const [pane, awaited] = [editor.pane(), editor.awaited()];
  const typing = target instanceof HTMLInputElement && target.type === "text";
  if (command === "s") {
    if (!typing || editor.rename(target.value.trim())) editor.save("save");
  } else if (typing) return false;
  else if (key in ARROWS) return arrowKey(editor, event);
  else if (command === "z" || command === "y") editor.travel(command === "z" && !event.shiftKey ? "past" : "future");
  else if (command) return false;
  else if ((key === "Enter" || key === " ") && awaited && !(target instanceof HTMLButtonElement)) editor.place(awaited, pane.centre);
  else if (key === "Delete" || key === "Backspace") editor.remove();
  else if (key === "Escape") editor.goTo(editor.step);
  else if (["+", "=", "-"].includes(key)) pane.zoomAbout(pane.centre, key === "-" ? 1 / 1.5 : 1.5);
  else return false;
  return true;
}
