// Starts the picker, and ties its controls to the editor.
import { byId, embeddedJson } from "../../../output/page/dom.js";
import { Editor } from "./pick_editor.js";
import { takeKey } from "./pick_keys.js";

/** @import { PageData } from "./pick_editor.js" */

function startPicker() {
  const editor = new Editor(/** @type {PageData} */ (embeddedJson("data")));
  const [name, chooser] = [byId("name", HTMLInputElement), byId("chooser", HTMLInputElement)];
  const actions = {
    undo: () => editor.travel("past"),
    redo: () => editor.travel("future"),
    open: () => chooser.click(),
    download: () => editor.save("download"),
    save: () => editor.save("save"),
    confirm: () => editor.confirm(),
    add: () => editor.add(),
    outline: () => editor.outline(),
    remove: () => editor.remove(),
    reset: () => editor.reset(),
    "game-face": () => editor.showFace("game"),
    "studio-face": () => editor.showFace("studio"),
  };
  for (const [id, action] of Object.entries(actions)) byId(id, HTMLButtonElement).onclick = action;
  name.onchange = () => editor.rename(name.value.trim());
  chooser.onchange = async () => {
    if (chooser.files?.length) await editor.load(chooser.files[0]);
    chooser.value = "";
  };
  addEventListener("keydown", (event) => takeKey(editor, event) && event.preventDefault());
  addEventListener("beforeunload", (event) => {
    if (editor.captures.some((capture) => ["unsaved", "sent"].includes(capture.state()))) event.preventDefault();
  });
  editor.open(editor.capture);
}

startPicker();
