// The picker: saving, and what a later fit or pick makes of it.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { IN_FIREFOX, LAPTOP, assertNear, openPage, readJson, rigcal, scratchFolder } from "./harness.mjs";
import { FACE, HAIR, copyOfSession, fit, openFile, openPicker, pickFace, press, save, status, type } from "./picker.mjs";
import { unmarkedSession, writeJson } from "./picker.mjs";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

/** Lowers the chin in the game's frame by 2 px. @type {(page: Page, capture: string) => Promise<void>} */
async function correct(page, capture) {
  await press(page, capture, "1 Game", "chin");
  await type(page, "ArrowDown", "ArrowDown");
}

/** @type {(at: number[]) => number[]} */
const lowered = ([x, y]) => [x, y + 2];

/** What the page would open with now. @type {(t: TestContext, folder: string) => Promise<any[]>} */
const reopened = async (t, folder) => save(await openPicker(t, folder), scratchFolder(t));

test("in a bare folder, fit takes the one download as it is", async (t) => {
  const folder = unmarkedSession(t);
  const { lut, rendered_with } = readJson(folder, "session.json");
  const table = join(scratchFolder(t), "table.json");
  writeJson(table, rendered_with);
  rmSync(join(folder, "session.json"));
  const page = await openPicker(t, folder);
  await correct(page, "face");
  await save(page, folder);
  await correct(page, "hair");
  const saved = await save(page, folder);
  assert.ok(existsSync(join(folder, "rigcal-picks (1).json")));
  const { captures } = fit(folder, "--lut", lut, "--rendered-with", table);
  for (const [index, { game }] of saved.entries()) assertNear(captures[index].landmarks.chin, game.landmarks.chin, 0.01, "chin");
});

test("a download stands in for a session's regions file until that file is written again", async (t) => {
  const folder = copyOfSession(t);
  const page = await openPicker(t, folder);
  await correct(page, "face");
  await save(page, folder);
  assertNear((await reopened(t, folder))[0].game.landmarks.chin, lowered(FACE.game.landmarks.chin), 1e-9, "chin");
  writeJson(join(folder, "face/regions.json"), FACE);
  assert.deepEqual((await reopened(t, folder))[0].game.landmarks, FACE.game.landmarks);
});

test("a second download from an old page keeps the first one's corrections", async (t) => {
  const folder = copyOfSession(t);
  for (const [page, capture] of /** @type {const} */ ([[await openPicker(t, folder), "face"], [await openPicker(t, folder), "hair"]])) {
    await correct(page, capture);
    await save(page, folder);
  }
  const chins = (await reopened(t, folder)).flatMap(({ game }) => game.landmarks.chin);
  assertNear(chins, [FACE, HAIR].flatMap(({ game }) => lowered(game.landmarks.chin)), 1e-9, "the chins");
});

test("a refused download is never called saved", async (t) => {
  const page = await openPicker(t, copyOfSession(t), { device: { ...LAPTOP, acceptDownloads: false } });
  assert.equal(await status(page), "Nothing unsaved.");
  await correct(page, "face");
  await press(page, "Save");
  assert.match(await status(page), /^rigcal-picks.json went to your browser’s downloads. If it arrived/);
  assert.ok(await page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true }))), "it asks before closing");
});

test("a saved capture's tab names those that are unsaved or not ready", async (t) => {
  const page = await openPicker(t, copyOfSession(t));
  await correct(page, "hair");
  await press(page, "face");
  assert.equal(await status(page), "Ready to save: hair.");
  await press(page, "hair", "Clear all", "face");
  assert.equal(await status(page), "Not ready, and left out of a save: hair.");
});

test("after reopening, the boxes that were never edited follow a corrected landmark", async (t) => {
  const { page, folder } = await pickFace(t);
  await press(page, "3 Boxes", "forehead");
  await type(page, "Shift+ArrowUp");
  await press(page, "jaw_right", "Remove");
  const [{ game: before }] = await save(page, folder);
  assert.equal(before.mask, "auto");
  const again = await openPicker(t, folder);
  await correct(again, "face");
  const [{ game: after }] = await save(again, folder);
  assert.deepEqual(Object.keys(after.boxes), Object.keys(before.boxes));
  assert.deepEqual(after.boxes.forehead, before.boxes.forehead);
  // The chin's box lies between the mouth, which stayed, and the chin, which went down 2 px.
  assertNear([after.boxes.chin[1] - before.boxes.chin[1]], [1.5], 0.5, "the chin's box");
});

test("a first-version file is saved again whole, with its comments", async (t) => {
  const areas = { boxes: { mole: [480.123, 160, 41, 24.5] }, mask: [[400, 140], [560, 140], [520, 430]], exclude: [[420, 220, 470, 260]] };
  const regions = {
    $schema: "regions.schema.json",
    comment: ["RT off", "[\n1,  2]"],
    game: { comment: "blinking", landmarks: { ...FACE.game.landmarks, ear: [300, 260] }, ...areas },
    studio: { comment: "été", ...FACE.studio },
  };
  const { page, folder } = await pickFace(t, { regions });
  const [saved] = await save(page, folder);
  for (const side of ["game", "studio"]) delete saved[side].frame;
  assert.deepEqual(saved, { version: 1, ...regions });
});

test("Open takes a regions file with a BOM or a download, and says why it refuses another file", async (t) => {
  const folder = unmarkedSession(t);
  const page = await openPicker(t, folder);
  const found = await save(page, folder);
  await openFile(page, folder, '{"game": {"boxes": {"chin": [1, 2]}}}');
  assert.equal(await status(page), "old.json was not opened: box chin should be a list of 4 numbers");
  await openFile(page, folder, `\uFEFF${JSON.stringify(FACE)}`);
  assert.deepEqual((await save(page, folder))[0].game.landmarks, FACE.game.landmarks);
  await openFile(page, folder, readFileSync(join(folder, "rigcal-picks.json"), "utf8"));
  assert.deepEqual(await save(page, folder), found);
});

/** Runs in the page. A headless browser cannot answer the folder dialog, so these handles reach the disk through the test. */
function installFolderPicker() {
  const { chooseFolder, readBytes, writeText } = /** @type {any} */ (window);
  /** @type {(path: string, create: boolean) => Promise<object>} */
  const fileHandle = async (path, create) => {
    const base64 = await readBytes(path);
    if (base64 === null && !create) throw new DOMException(path, "NotFoundError");
    return {
      getFile: async () => new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]),
      createWritable: async () => ({ write: async (/** @type {Blob} */ blob) => writeText(path, await blob.text()), close() {} }),
    };
  };
  /** @type {(path: string) => object} */
  const folderHandle = (path) => ({
    name: path.split("/").pop(),
    getDirectoryHandle: async (/** @type {string} */ name) => folderHandle(`${path}/${name}`),
    getFileHandle: (/** @type {string} */ name, /** @type {{ create: boolean }} */ { create }) => fileHandle(`${path}/${name}`, create),
  });
  const showDirectoryPicker = async () => folderHandle((await chooseFolder()) ?? (await Promise.reject(new DOMException("", "AbortError"))));
  Object.assign(window, { showDirectoryPicker });
}

/**
 * @param {TestContext} t
 * @param {string} folder
 * @param {(string | null)[]} answers to each folder dialog; null cancels it
 */
function openWithFolders(t, folder, answers) {
  rigcal("pick", folder);
  return openPage(t, join(folder, "pick.html"), LAPTOP, async (page) => {
    await page.exposeFunction("chooseFolder", () => answers.shift());
    await page.exposeFunction("readBytes", (/** @type {string} */ path) => (existsSync(path) ? readFileSync(path, "base64") : null));
    await page.exposeFunction("writeText", writeFileSync);
    await page.addInitScript(installFolderPicker);
  });
}

/** @type {(page: Page, words: RegExp) => Promise<void>} */
async function saveAndSee(page, words) {
  await press(page, "Save");
  await page.getByRole("status").getByText(words).waitFor();
}

describe("where the browser can write into a folder", { skip: IN_FIREFOX && "Firefox cannot" }, () => {
  test("one Save writes every capture's file, and the folder is asked for once", async (t) => {
    const folder = unmarkedSession(t);
    const page = await openWithFolders(t, folder, [folder]);
    await saveAndSee(page, /^Nothing unsaved/);
    const homes = Object.values(JSON.parse(rigcal("pick", folder, "--format", "json")).regions);
    const before = homes.map((path) => readJson(path).game.landmarks.chin);
    for (const capture of ["face", "hair"]) await correct(page, capture);
    await saveAndSee(page, /^Nothing unsaved/);
    const chins = fit(join(folder, "session.json")).captures.flatMap((/** @type {any} */ capture) => capture.landmarks.chin);
    assertNear(chins, before.flatMap(lowered), 0.01, "the chins");
  });

  test("a cancelled dialog and a wrong folder save nothing, and say so", async (t) => {
    const [folder, wrong] = [copyOfSession(t), scratchFolder(t)];
    const page = await openWithFolders(t, folder, [null, wrong, folder]);
    await correct(page, "face");
    await saveAndSee(page, /^Not saved: no folder was chosen/);
    await saveAndSee(page, /^Not saved: .* does not hold this page’s face\/game.png/);
    await saveAndSee(page, /^Nothing unsaved/);
    assertNear(readJson(folder, "face/regions.json").game.landmarks.chin, lowered(FACE.game.landmarks.chin), 1e-9, "chin");
    assert.deepEqual(readJson(folder, "hair/regions.json"), HAIR);
  });

  test("a file that changed after the page was made is not replaced unasked", async (t) => {
    const folder = copyOfSession(t);
    const page = await openWithFolders(t, folder, [folder]);
    writeJson(join(folder, "face/regions.json"), { ...FACE, comment: "newer" });
    await correct(page, "face");
    await saveAndSee(page, /^Not saved: face\/regions.json has changed/); // the question is dismissed
    assert.equal(readJson(folder, "face/regions.json").comment, "newer");
  });
});
