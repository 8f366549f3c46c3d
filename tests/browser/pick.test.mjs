import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EXAMPLE, LAPTOP, PHONE, assertFitsTheScreen, assertNear, copyOfExample } from "./harness.mjs";
import { openPage, readJson, rigcal, screenshot } from "./harness.mjs";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

const FACE = readJson(EXAMPLE, "face/regions.json");
const LANDMARKS = ["eye_right", "eye_left", "nose_tip", "mouth", "chin"];

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name: new RegExp(`^(✓ ?)?${name}$`) }).first().click();

/**
 * Where a point of a frame is on the screen, by the browser's own layout of the image.
 * @type {(page: Page, side: string, at: number[]) => Promise<{ x: number, y: number, zoom: number }>}
 */
async function onScreen(page, side, at) {
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  return page.locator(`#${side}-image`).evaluate(async (/** @type {HTMLImageElement} */ image, [x, y]) => {
    await image.decode();
    const box = image.getBoundingClientRect();
    const zoom = box.width / image.naturalWidth;
    return { x: box.left + x * zoom, y: box.top + (y * box.height) / image.naturalHeight, zoom };
  }, at);
}

/** @type {(page: Page, side: string, at: number[]) => Promise<void>} */
async function clickAt(page, side, at) {
  const { x, y } = await onScreen(page, side, at);
  await page.mouse.click(x, y);
}

/** @type {(page: Page, from: number[], to: number[]) => Promise<void>} */
async function drag(page, from, to) {
  const [start, end] = [await onScreen(page, "game", from), await onScreen(page, "game", to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

/** Saves as a user does, moves the download to `path` and returns what it holds. @type {(page: Page, path: string) => Promise<any>} */
async function save(page, path) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save regions")]);
  await download.saveAs(path);
  return readJson(path);
}

/**
 * The picker on the example's face, with its regions or with none.
 * @param {TestContext} t
 * @param {{ blank?: boolean, device?: BrowserContextOptions }} options
 */
async function pickFace(t, { blank = false, device = LAPTOP } = {}) {
  const folder = copyOfExample(t);
  const regions = join(folder, "face/regions.json");
  if (blank) rmSync(regions);
  rigcal("pick", folder, "--capture", "face");
  return { folder, regions, page: await openPage(t, join(folder, "pick.html"), device) };
}

test("from a bare folder, init, clicks and fit recover the planted calibration", async (t) => {
  const folder = copyOfExample(t);
  const { lut, rendered_with } = readJson(folder, "session.json");
  for (const file of ["session.json", "face/regions.json", "hair/regions.json"]) rmSync(join(folder, file));
  writeFileSync(join(folder, "calibration.json"), JSON.stringify(rendered_with));
  rigcal("init", folder, "--lut", lut);
  rigcal("pick", join(folder, "session.json"));
  const page = await openPage(t, join(folder, "pick.html"));
  for (const capture of ["face", "hair"]) {
    const known = readJson(EXAMPLE, capture, "regions.json");
    await press(page, capture);
    for (const side of ["game", "studio"]) {
      for (const name of LANDMARKS) await clickAt(page, side, known[side].landmarks[name]);
    }
    await save(page, join(folder, `${capture}-regions.json`));
  }
  const { calibration } = JSON.parse(rigcal("fit", join(folder, "session.json"), "--format", "json"));
  const truth = readJson(EXAMPLE, "truth.json");
  t.diagnostic(JSON.stringify(calibration));
  // The accuracy that the fit is held to with exact landmarks.
  assertNear([calibration.gains.Main_Face / truth.gains.Main_Face], [1], 0.1, "Main_Face");
  assertNear([calibration.gains.Fill_Upper / truth.gains.Fill_Upper], [1], 0.15, "fills");
  assertNear([calibration.exposure / truth.exposure], [1], 0.05, "exposure");
  assertNear([calibration.yawOffset], [truth.yawOffset], 1.5, "yaw");
});

for (const [deviceScaleFactor, wheel] of [[1, 0], [1.25, -600], [2, -1400], [3, 200]]) {
  test(`clicks give the frame's pixels at display scale ${deviceScaleFactor} after a wheel of ${wheel}`, async (t) => {
    const { page, regions } = await pickFace(t, { blank: true, device: { ...LAPTOP, deviceScaleFactor } });
    for (const side of ["game", "studio"]) {
      for (const name of LANDMARKS) {
        await page.locator(`#${side}-whole`).click();
        const { x, y, zoom } = await onScreen(page, side, FACE[side].landmarks[name]);
        await page.mouse.move(Math.round(x), Math.round(y));
        await page.mouse.wheel(0, wheel);
        assert.equal((await onScreen(page, side, [0, 0])).zoom > zoom, wheel < 0);
        await clickAt(page, side, FACE[side].landmarks[name]);
      }
    }
    const saved = await save(page, regions);
    for (const side of ["game", "studio"]) {
      // Pointer events are fractional, so only the file's two decimals and float rounding remain.
      for (const name of LANDMARKS) assertNear(saved[side].landmarks[name], FACE[side].landmarks[name], 0.05, name);
    }
  });
}

test("on a phone, taps place the landmarks in one frame after the other", async (t) => {
  const { page, regions } = await pickFace(t, { blank: true, device: PHONE });
  await screenshot(page, "pick-phone-start");
  for (const side of ["game", "studio"]) {
    for (const name of LANDMARKS) {
      const { x, y } = await onScreen(page, side, FACE[side].landmarks[name]);
      await page.touchscreen.tap(x, y);
    }
  }
  await assertFitsTheScreen(page);
  const saved = await save(page, regions);
  await screenshot(page, "pick-phone-saved");
  for (const name of LANDMARKS) assertNear(saved.studio.landmarks[name], FACE.studio.landmarks[name], 0.05, name);
});

test("the page places the template where the library does, on a turned and tilted head", async (t) => {
  const folder = copyOfExample(t);
  const known = readJson(folder, "hair/regions.json");
  const [c, s] = [Math.cos(0.1), Math.sin(0.1)];
  const [x0, y0] = known.game.landmarks.nose_tip;
  const tilted = Object.entries(known.game.landmarks).map(([name, [x, y]]) => [
    name,
    [Math.round(x0 + c * (x - x0) - s * (y - y0)), Math.round(y0 + s * (x - x0) + c * (y - y0))],
  ]);
  const [bare, full] = [join(folder, "hair/regions.json"), join(folder, "saved.json")];
  writeFileSync(bare, JSON.stringify({ game: { landmarks: Object.fromEntries(tilted) }, studio: known.studio }));
  rigcal("pick", folder, "--capture", "hair");
  await save(await openPage(t, join(folder, "pick.html")), full);
  const frames = ["--game", join(folder, "hair/game.png"), "--studio", join(folder, "hair/studio/creator-all.png")];
  const [library, page] = [bare, full].map(
    (file) => JSON.parse(rigcal("pair", ...frames, "--lut", "neutral", "--regions", file, "--template", "hair", "--format", "json")).game,
  );
  assert.deepEqual(Object.keys(page.boxes), Object.keys(library.boxes));
  // The file's two decimals can tip an edge's rounding.
  for (const name in library.boxes) assertNear(page.boxes[name].edges, library.boxes[name].edges, 1, name);
  assertNear([page.contrast.pixels / library.contrast.pixels], [1], 0.003, "the mask's pixels");
});

test("an existing regions file is saved again unchanged", async (t) => {
  const { page, regions } = await pickFace(t);
  assert.deepEqual(await save(page, regions), { version: 1, ...FACE });
});

test("boxes can be moved, resized, nudged, added, renamed and removed", async (t) => {
  const { page, regions } = await pickFace(t, { device: { ...LAPTOP, colorScheme: "dark" } });
  const [x, y, width, height] = FACE.game.boxes.forehead;
  await drag(page, [x, y], [x + 12, y - 8]);
  const corner = [x + 12 + width / 2, y - 8 + height / 2];
  await drag(page, corner, [corner[0] + 10, corner[1] + 6]);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Shift+ArrowDown");
  await screenshot(page, "pick-laptop-boxes-dark");
  await clickAt(page, "game", FACE.game.boxes.chin);
  await page.keyboard.press("Delete");
  await press(page, "Add a box");
  await page.getByLabel("Name").fill("forehead");
  await page.keyboard.press("Enter");
  assert.match(await page.getByRole("status").innerText(), /Another box has that name/);
  await page.getByLabel("Name").fill("__proto__");
  await page.keyboard.press("Enter");
  const { boxes } = (await save(page, regions)).game;
  assertNear(boxes.forehead, [x + 12 + 5 - 1, y - 8 + 3 + 10, width + 10, height + 6], 0.05, "forehead");
  assert.deepEqual(Object.keys(boxes), [...Object.keys(FACE.game.boxes).filter((name) => name !== "chin"), "__proto__"]);
});

test("the mask's points can be moved, added and removed, and undo takes it all back", async (t) => {
  const { page, regions } = await pickFace(t);
  const [first, second, third, fourth] = FACE.game.mask;
  await press(page, "4 Mask");
  await drag(page, first, [first[0] - 15, first[1] + 10]);
  const middle = [0, 1].map((axis) => (second[axis] + third[axis]) / 2);
  await drag(page, middle, [middle[0], middle[1] + 20]);
  await screenshot(page, "pick-laptop-mask");
  await clickAt(page, "game", fourth);
  await press(page, "Remove");
  await press(page, "Leave out an area");
  const edited = (await save(page, regions)).game;
  const expected = [[first[0] - 15, first[1] + 10], second, [middle[0], middle[1] + 20], third, ...FACE.game.mask.slice(4)];
  assertNear(edited.mask.flat(), expected.flat(), 0.05, "the mask");
  assert.equal(edited.exclude.length, FACE.game.exclude.length + 1);
  for (let i = 0; i < 4; i++) await page.keyboard.press("Control+z");
  assert.deepEqual((await save(page, regions)).game, FACE.game);
  for (let i = 0; i < 4; i++) await press(page, "Redo");
  assert.deepEqual((await save(page, regions)).game, edited);
});

test("eyes clicked the wrong way round are pointed out at once", async (t) => {
  const { page } = await pickFace(t, { blank: true });
  const { x, y } = await onScreen(page, "game", FACE.game.landmarks.eye_right);
  await page.mouse.move(x, y);
  await screenshot(page, "pick-laptop-start");
  for (const name of ["eye_left", "eye_right"]) await clickAt(page, "game", FACE.game.landmarks[name]);
  assert.match(await page.getByRole("status").innerText(), /eyes are swapped/);
  assert.ok(await page.getByRole("button", { name: "Save regions" }).isDisabled());
});

test("Open takes a regions file with a BOM, and says why it refuses another file", async (t) => {
  const { page, regions } = await pickFace(t, { blank: true });
  /** @param {string} text */
  const open = (text) => page.locator("#chooser").setInputFiles({ name: "old.json", mimeType: "", buffer: Buffer.from(text) });
  await open('{"game": {"boxes": {"chin": [1, 2]}}}');
  await page.getByText("old.json was not opened: box chin should be a list of 4 numbers").waitFor();
  await open(`\uFEFF${JSON.stringify(FACE)}`);
  assert.deepEqual((await save(page, regions)).game, FACE.game);
});

test("a region, a capture and a file named </script><b> stay text", async (t) => {
  const name = "</script><b>";
  const folder = copyOfExample(t);
  const session = readJson(folder, "session.json");
  const game = { ...FACE.game, boxes: { [name]: FACE.game.boxes.forehead } };
  mkdirSync(join(folder, "<"));
  copyFileSync(join(folder, "face/game.png"), join(folder, `${name}.png`));
  writeFileSync(join(folder, `${name}.json`), JSON.stringify({ ...FACE, game }));
  session.captures = [{ ...session.captures[0], name, game: `${name}.png`, regions: `${name}.json` }];
  writeFileSync(join(folder, "session.json"), JSON.stringify(session));
  rigcal("pick", folder);
  const page = await openPage(t, join(folder, "pick.html"));
  await page.locator("#items button").click();
  assert.deepEqual(await page.locator("#captures button, #game-shapes > g:not(.landmark) text").allTextContents(), [name, name]);
  assert.equal(await page.locator("#status-path").innerText(), join(folder, `${name}.json`));
  assert.deepEqual(await page.locator("b").allTextContents(), ["Game", "Studio"]);
  assert.deepEqual((await save(page, join(folder, "saved.json"))).game, game);
});
