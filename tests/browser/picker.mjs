// What the picker's tests share: one small session, and a user's hands.
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { LAPTOP, openPage, readJson, rigcal, scratchFolder } from "./harness.mjs";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const LANDMARKS = ["eye_right", "eye_left", "nose_tip", "mouth", "chin"];
export const SIZE = [960, 540];

/** The captures face and hair, both turned, with one frontal Studio folder. */
export const DRAWN = mkdtempSync(join(tmpdir(), "rigcal-picker-"));
after(() => rmSync(DRAWN, { recursive: true }));
rigcal("synth", "-o", DRAWN, "--size", SIZE.join("x"), "--studio-size", "660x432", "--samples", "1");
/** The true landmarks. */
export const [FACE, HAIR] = ["face", "hair"].map((name) => readJson(DRAWN, name, "regions.json"));

/** @type {(path: string, value: unknown) => void} */
export const writeJson = (path, value) => writeFileSync(path, JSON.stringify(value));

/** A copy of the session that lasts as long as the test. @param {TestContext} t */
export function copyOfSession(t) {
  const folder = scratchFolder(t);
  cpSync(DRAWN, folder, { recursive: true });
  return folder;
}

/** The same with no regions, named or stored. @param {TestContext} t */
export function unmarkedSession(t) {
  const folder = copyOfSession(t);
  const session = readJson(folder, "session.json");
  for (const capture of session.captures) {
    rmSync(join(folder, capture.regions));
    delete capture.regions;
  }
  writeJson(join(folder, "session.json"), session);
  return folder;
}

/** Makes Chromium a browser that cannot write into folders, as Firefox is. @param {Page} page */
export const withoutFolders = (page) => page.addInitScript("window.showDirectoryPicker = undefined");

/**
 * Runs `rigcal pick` and opens its page, whose Save is a download.
 * @param {TestContext} t
 * @param {string} folder
 * @param {{ words?: string[], device?: BrowserContextOptions }} options
 */
export function openPicker(t, folder, { words = [], device = LAPTOP } = {}) {
  rigcal("pick", folder, ...words);
  return openPage(t, join(folder, "pick.html"), device, withoutFolders);
}

/**
 * The picker on the face alone.
 * @param {TestContext} t
 * @param {{ regions?: object, device?: BrowserContextOptions }} options
 */
export async function pickFace(t, { regions = FACE, device = LAPTOP } = {}) {
  const folder = copyOfSession(t);
  writeJson(join(folder, "face/regions.json"), regions);
  return { folder, page: await openPicker(t, folder, { words: ["--capture", "face"], device }) };
}

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const button = (page, name) => page.getByRole("button", { name: new RegExp(`^([✓?] ?)?${name}$`) }).first();

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
export async function press(page, ...names) {
  for (const name of names) await button(page, name).click();
}

/** @type {(page: Page, ...keys: string[]) => Promise<void>} */
export async function type(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @param {Page} page */
export const status = (page) => page.getByRole("status").innerText();

/** The step, and the item in its list, that the panel shows. @param {Page} page */
export const shown = (page) => page.locator("#steps, #items").locator("[aria-pressed=true]").allTextContents();

/**
 * Where a point of a frame is on the screen, by the browser's own layout of the image.
 * @type {(page: Page, side: string, at: number[]) => Promise<{ x: number, y: number, zoom: number }>}
 */
export async function onScreen(page, side, at) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  return page.locator(`#${side}-image`).evaluate(async (/** @type {HTMLImageElement} */ image, [x, y]) => {
    await image.decode();
    const box = image.getBoundingClientRect();
    const zoom = box.width / image.naturalWidth;
    return { x: box.left + x * zoom, y: box.top + (y * box.height) / image.naturalHeight, zoom };
  }, at);
}

/** @type {(page: Page, side: string, at: number[]) => Promise<void>} */
export async function clickAt(page, side, at) {
  const { x, y } = await onScreen(page, side, at);
  await page.mouse.click(x, y);
}

/** @type {(page: Page, from: number[], to: number[], side?: string) => Promise<void>} */
export async function drag(page, from, to, side = "game") {
  const [start, end] = [await onScreen(page, side, from), await onScreen(page, side, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

/**
 * Saves, puts the download into the folder under the name that a browser would give it, and returns each capture's regions.
 * @type {(page: Page, folder: string, act?: () => Promise<void>) => Promise<any[]>}
 */
export async function save(page, folder, act = () => press(page, "Save")) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  const earlier = readdirSync(folder).filter((name) => name.startsWith("rigcal-picks")).length;
  const name = download.suggestedFilename().replace(/(\(\d+\))?\.json$/, earlier ? ` (${earlier}).json` : ".json");
  await download.saveAs(join(folder, name));
  const file = readJson(folder, name);
  return file.picks?.map((/** @type {any} */ entry) => entry.regions) ?? [file];
}

/** Chooses a file with Open…. @type {(page: Page, folder: string, text: string) => Promise<void>} */
export async function openFile(page, folder, text) {
  writeFileSync(join(folder, "old.json"), text);
  await page.locator("#chooser").setInputFiles(join(folder, "old.json"));
  await page.waitForFunction(() => !(/** @type {HTMLInputElement} */ (document.getElementById("chooser")).value));
}

/** @type {(path: string, ...words: string[]) => any} */
export const fit = (path, ...words) => JSON.parse(rigcal("fit", path, "--format", "json", ...words));
