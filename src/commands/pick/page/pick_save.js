// Saving: straight into the folder where the browser allows it, or else as one download.
import { make } from "../../../output/page/dom.js";
import { jsonText } from "./pick_file.js";

/** @import { Capture } from "./pick_capture.js" */
/** @typedef {{ folder: string, download_name: string, whole_folder: boolean }} Destination */
/** @typedef {{ showDirectoryPicker?: (options: object) => Promise<FileSystemDirectoryHandle> }} FileSystemAccess */

/** @param {Blob} blob */
async function sha256Of(blob) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {(folder: FileSystemDirectoryHandle, path: string, create: boolean) => Promise<FileSystemFileHandle>} */
async function fileIn(folder, path, create) {
  const names = path.split("/");
  for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create });
  return folder.getFileHandle(names[names.length - 1], { create });
}

/** Null where there is no such file. @type {(folder: FileSystemDirectoryHandle, path: string) => Promise<string | null>} */
async function sha256In(folder, path) {
  try {
    return await sha256Of(await (await fileIn(folder, path, false)).getFile());
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return null;
    throw error;
  }
}

export class Saver {
  /** @type {FileSystemDirectoryHandle | null} */
  #folder = null;

  /**
   * @param {Capture[]} captures
   * @param {Destination} destination
   */
  constructor(captures, destination) {
    this.captures = captures;
    this.destination = destination;
    /** A picture by which to know the folder, since a browser does not tell its path. */
    this.witness = captures.map((capture) => capture.frames.game).find((frame) => frame.inside);
    const { showDirectoryPicker } = /** @type {FileSystemAccess} */ (window);
    const reachable = this.witness && captures.every((capture) => capture.data.home.inside);
    this.askForFolder = reachable ? showDirectoryPicker?.bind(window) : undefined;
  }

  ready() {
    return this.captures.filter((capture) => capture.ready());
  }

  /** Saves every capture that is ready. Throws an Error that says why it did not. */
  async save() {
    if (!this.ready().length) return;
    if (!this.askForFolder) return this.download();
    const folder = this.#folder ?? (await this.askForFolder({ id: "rigcal", mode: "readwrite" }));
    this.#folder = null; // until it has served
    const { inside, sha256 } = this.witness ?? {};
    if ((await sha256In(folder, inside ?? "")) !== sha256) {
      throw new Error(`“${folder.name}” does not hold this page’s ${inside}. Choose ${this.destination.folder}`);
    }
    for (const capture of this.ready()) {
      if (capture.state() !== "saved" || capture.data.stored?.downloaded) await this.#write(folder, capture);
    }
    this.#folder = folder;
  }

  /** @type {(folder: FileSystemDirectoryHandle, capture: Capture) => Promise<void>} */
  async #write(folder, capture) {
    const { home } = capture.data;
    const [path, text] = [home.inside ?? "", capture.fileText()];
    const before = await sha256In(folder, path);
    if (before && before !== home.sha256 && !confirm(`${path} has changed since this page was made. Replace it?`)) {
      throw new Error(`${path} has changed since this page was made. Run rigcal pick again to see it`);
    }
    // A download stands in for this file for as long as the file's bytes stay the same.
    const content = new Blob([text, (await sha256Of(new Blob([text]))) === before ? "\n" : ""]);
    const stream = await (await fileIn(folder, path, true)).createWritable();
    await stream.write(content);
    await stream.close();
    home.sha256 = await sha256Of(content);
    capture.data.stored = undefined;
    Object.assign(capture, { savedAt: Date.now(), settledText: text, sentText: "", setAside: "", onDisk: true });
  }

  /** What was not touched keeps its age, so that it never outranks a correction in another download. */
  download() {
    const ready = this.ready();
    if (!ready.length) return;
    for (const capture of ready) if (capture.state() === "unsaved") capture.savedAt = Date.now();
    const picks = ready.map((capture) => ({
      saved: capture.savedAt,
      replaces: capture.data.home.sha256 ?? undefined,
      regions: JSON.parse(capture.fileText()),
    }));
    const text = jsonText(this.destination.whole_folder ? { version: 1, picks } : picks[0].regions);
    const href = `data:application/json;charset=utf-8,${encodeURIComponent(text)}`;
    make("a", { href, download: this.destination.download_name }).click();
    for (const capture of ready) Object.assign(capture, { sentText: capture.fileText(), setAside: "" });
  }
}
