// The picker: what it opens with, and correcting that by mouse, touch and keyboard.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { IN_FIREFOX, LAPTOP, PHONE, assertFitsTheScreen, assertNear, openPage, readJson, rigcal, screenshot } from "./harness.mjs";
import { FACE, HAIR, LANDMARKS, button, clickAt, copyOfSession, drag, onScreen, openPicker, pickFace, press } from "./picker.mjs";
import { save, shown, status, type, unmarkedSession, withoutFolders, writeJson } from "./picker.mjs";

/** @import { Page } from "playwright-core" */

/** Firefox takes a pointer's place in whole pixels of the screen, here about one of the frame. Box edges go by quarters. */
const POINTER_PX = IN_FIREFOX ? 1.5 : 0.25;
const BOXES = { forehead: [480, 160, 40, 24], chin: [500, 410, 24, 16] };
const MASK = [[400, 140], [560, 140], [570, 300], [520, 430], [410, 330]];
const DRAWN_BY_HAND = { ...FACE, game: { ...FACE.game, boxes: BOXES, mask: MASK, exclude: [[420, 220, 470, 260]] } };

/** @param {Page} page */
const clearBoth = (page) => press(page, "2 Studio", "Clear all", "1 Game", "Clear all");

/** @type {(page: Page, name: string) => Promise<void>} */
async function typeName(page, name) {
  await page.getByLabel("Name").selectText();
  await page.keyboard.type(name);
}

test("a bare folder with no LUT opens with every landmark placed", async (t) => {
  const folder = unmarkedSession(t);
  rmSync(join(folder, "session.json"));
  const page = await openPicker(t, folder);
  assert.match(await status(page), /^Ready\./);
  await screenshot(page, "pick-laptop-start");
  const saved = await save(page, folder);
  assert.equal(saved.length, 2);
  for (const [index, truth] of [FACE, HAIR].entries()) {
    for (const side of ["game", "studio"]) {
      const { eye_left, chin } = truth[side].landmarks;
      // What the finder is held to.
      for (const name of LANDMARKS) assertNear(saved[index][side].landmarks[name], truth[side].landmarks[name], 0.08 * (chin[1] - eye_left[1]), name);
    }
    assert.deepEqual(Object.keys(saved[index].game), ["frame", "landmarks"]);
  }
});

test("an unsure face is a guess, which is not saved until it is confirmed", async (t) => {
  const folder = unmarkedSession(t);
  rigcal("pick", folder, "--capture", "face");
  // No picture stays doubtful as the finder improves, so its answer is changed in the page.
  const path = join(folder, "pick.html");
  writeFileSync(path, readFileSync(path, "utf8").replace(/"sure": ?true/, '"sure": false'));
  const page = await openPage(t, path);
  assert.match(await status(page), /^Confirm the landmarks in the game’s frame. rigcal is unsure/);
  assert.equal(await page.locator("#game-shapes .guess").count(), 5);
  assert.ok(await button(page, "Save").isDisabled());
  await screenshot(page, "pick-laptop-guess");
  await press(page, "Confirm");
  assert.match(await status(page), /^Ready to save: face/);
});

test("a picture with no face asks for the first landmark", async (t) => {
  const folder = copyOfSession(t);
  rigcal("render", "--page", "body", "--size", "320x180", "--samples", "1", "-o", join(folder, "far"));
  rigcal("pick", "--game", join(folder, "far/creator-all.png"), "--regions", join(folder, "new.json"), "-o", join(folder, "pick.html"));
  const page = await openPage(t, join(folder, "pick.html"));
  assert.equal(await page.locator("#prompt").innerText(), "Click V’s right eye");
  assert.ok(await button(page, "Save").isDisabled());
});

/** Whether each point of the game's frame is tinted as skin. @type {(page: Page, points: number[][]) => Promise<boolean[]>} */
async function tinted(page, points) {
  const places = await Promise.all(points.map((point) => onScreen(page, "game", point)));
  return page.locator("#game-shapes").evaluate((shapes, onPage) => {
    const [{ left, top }, cells] = [shapes.getBoundingClientRect(), /** @type {SVGPathElement} */ (shapes.querySelector(".cells"))];
    return onPage.map(({ x, y }) => cells.isPointInFill(new DOMPoint(x - left, y - top)));
  }, places);
}

test("the tinted skin is bare skin, less what the user cuts from it", async (t) => {
  const { page } = await pickFace(t);
  const { eye_right: eye, mouth, chin } = FACE.game.landmarks;
  const tall = chin[1] - eye[1];
  const [cheek, forehead, hair, backdrop] = [[-0.03, 0.35], [0.2, -0.38], [0, -0.85], [1.2, 0.3]].map(([x, y]) => [eye[0] + x * tall, eye[1] + y * tall]);
  assert.deepEqual(await tinted(page, [cheek, forehead, eye, mouth, hair, backdrop]), [true, true, false, false, false, false]);
  await press(page, "4 Skin", "Leave out an area");
  const added = await page.locator("#game-shapes .exclude").boundingBox();
  const { x, y } = await onScreen(page, "game", cheek);
  await page.mouse.move((added?.x ?? 0) + 22, (added?.y ?? 0) + 22);
  await page.mouse.down();
  await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
  assert.deepEqual(await tinted(page, [cheek, forehead]), [false, true]);
  await press(page, "Leave it to rigcal", "Draw an outline", "point 1", "Remove", "point 1", "Remove", "point 1", "Remove");
  assert.deepEqual(await tinted(page, [cheek, [forehead[0], forehead[1] - 0.08 * tall]]), [true, false]);
  await press(page, "1 Game", "chin");
  await type(page, ...Array(6).fill("Shift+ArrowDown"));
  assert.deepEqual(await tinted(page, [cheek]), [false], "cells for other landmarks are not shown");
});

test("one correction in a Studio frame serves every capture that shows it", async (t) => {
  const folder = unmarkedSession(t);
  const page = await openPicker(t, folder);
  const before = (await save(page, folder))[1].studio.landmarks.chin;
  await press(page, "2 Studio", "chin");
  await type(page, "ArrowDown", "ArrowDown", "Control+z", "ArrowRight");
  for (const { studio } of await save(page, folder)) assertNear(studio.landmarks.chin, [before[0] + 1, before[1] + 1], 1e-9, "chin");
});

for (const [deviceScaleFactor, wheel] of [[1.25, -600], [3, 200]]) {
  test(`clicks give the frame's pixels at display scale ${deviceScaleFactor} after a wheel of ${wheel}`, async (t) => {
    const { page, folder } = await pickFace(t, { device: { ...LAPTOP, deviceScaleFactor } });
    await clearBoth(page);
    let least = Infinity;
    for (const side of ["game", "studio"]) {
      for (const name of LANDMARKS) {
        await page.locator(`#${side}-whole`).click();
        const { x, y, zoom } = await onScreen(page, side, FACE[side].landmarks[name]);
        await page.mouse.move(Math.round(x), Math.round(y));
        await page.mouse.wheel(0, wheel);
        const after = (await onScreen(page, side, [0, 0])).zoom;
        assert.equal(after > zoom, wheel < 0);
        least = Math.min(least, after);
        await clickAt(page, side, FACE[side].landmarks[name]);
      }
    }
    const [saved] = await save(page, folder);
    // Chromium's pointer events are fractional, so only the file's two decimals and float rounding remain.
    const tolerance = IN_FIREFOX ? 1 / least : 0.05;
    for (const side of ["game", "studio"]) {
      for (const name of LANDMARKS) assertNear(saved[side].landmarks[name], FACE[side].landmarks[name], tolerance, name);
    }
  });
}

test("on a phone, taps place the landmarks in one frame after the other", async (t) => {
  const { page, folder } = await pickFace(t, { device: PHONE });
  await screenshot(page, "pick-phone-start");
  await clearBoth(page);
  for (const side of ["game", "studio"]) {
    await page.locator(`#${side}-stage`).scrollIntoViewIfNeeded();
    for (const name of LANDMARKS) {
      const { x, y } = await onScreen(page, side, FACE[side].landmarks[name]);
      await (IN_FIREFOX ? page.mouse.click(x, y) : page.touchscreen.tap(x, y));
    }
  }
  await assertFitsTheScreen(page);
  const [saved] = await save(page, folder);
  for (const name of LANDMARKS) assertNear(saved.studio.landmarks[name], FACE.studio.landmarks[name], IN_FIREFOX ? 2 : 0.05, name);
});

test("the page places the template where the library does, on a turned and tilted head", async (t) => {
  const folder = copyOfSession(t);
  const [c, s] = [Math.cos(0.1), Math.sin(0.1)];
  const [x0, y0] = HAIR.game.landmarks.nose_tip;
  const tilted = Object.entries(HAIR.game.landmarks).map(([name, [x, y]]) => [
    name,
    [Math.round(x0 + c * (x - x0) - s * (y - y0)), Math.round(y0 + s * (x - x0) + c * (y - y0))],
  ]);
  const [bare, full, frame] = ["hair/regions.json", "saved.json", "hair/game.png"].map((name) => join(folder, name));
  const landmarks = Object.fromEntries(tilted);
  writeJson(bare, { game: { landmarks }, studio: { landmarks } });
  rigcal("pick", "--game", frame, "--regions", bare, "--template", "hair", "-o", join(folder, "pick.html"));
  const page = await openPage(t, join(folder, "pick.html"), LAPTOP, withoutFolders);
  await press(page, "3 Skin", "Draw an outline");
  writeJson(full, (await save(page, folder))[0]);
  const [library, picked] = [bare, full].map(
    (file) => JSON.parse(rigcal("pair", "--game", frame, "--studio", frame, "--lut", "neutral", "--regions", file, "--template", "hair", "--format", "json")).game,
  );
  assert.deepEqual(Object.keys(picked.boxes), Object.keys(library.boxes));
  // The file's two decimals can tip an edge's rounding, and an exclusion's quarters a row of its pixels.
  for (const name in library.boxes) assertNear(picked.boxes[name].edges, library.boxes[name].edges, 1, name);
  assertNear([picked.contrast.pixels / library.contrast.pixels], [1], 0.02, "the mask's pixels");
});

test("boxes can be moved, resized, nudged, added, renamed and removed", async (t) => {
  const { page, folder } = await pickFace(t, { regions: DRAWN_BY_HAND, device: { ...LAPTOP, colorScheme: "dark" } });
  const [x, y, width, height] = BOXES.forehead;
  await press(page, "3 Boxes");
  await drag(page, [x, y], [x + 12, y - 8]);
  const corner = [x + 12 + width / 2, y - 8 + height / 2];
  await drag(page, corner, [corner[0] + 10, corner[1] + 6]);
  await type(page, "ArrowLeft", "Shift+ArrowDown");
  await screenshot(page, "pick-laptop-boxes-dark");
  await clickAt(page, "game", BOXES.chin);
  await type(page, "Delete");
  await press(page, "Add a box");
  await typeName(page, "forehead");
  await type(page, "Enter");
  assert.match(await status(page), /Another box has that name/);
  await typeName(page, "__proto__");
  await type(page, "Enter");
  const [{ game }] = await save(page, folder);
  assertNear(game.boxes.forehead, [x + 12 + 5 - 1, y - 8 + 3 + 10, width + 10, height + 6], POINTER_PX, "forehead");
  assert.deepEqual(Object.keys(game.boxes), ["forehead", "__proto__"]);
});

test("the outline's points can be moved, added and removed, and undo takes it all back", async (t) => {
  const { page, folder } = await pickFace(t, { regions: DRAWN_BY_HAND });
  const [first, second, third, fourth, fifth] = MASK;
  await press(page, "4 Skin");
  await drag(page, first, [first[0] - 15, first[1] + 10]);
  const middle = [0, 1].map((axis) => (second[axis] + third[axis]) / 2);
  await drag(page, middle, [middle[0], middle[1] + 20]);
  await screenshot(page, "pick-laptop-outline");
  await clickAt(page, "game", fourth);
  await press(page, "Remove", "Leave out an area");
  const [{ game: edited }] = await save(page, folder);
  const expected = [[first[0] - 15, first[1] + 10], second, [middle[0], middle[1] + 20], third, fifth];
  assertNear(edited.mask.flat(), expected.flat(), POINTER_PX, "the outline");
  assert.equal(edited.exclude.length, 2);
  await type(page, ...Array(4).fill("Control+z"));
  assert.deepEqual((await save(page, folder))[0].game, { ...DRAWN_BY_HAND.game, frame: edited.frame });
  await press(page, ...Array(4).fill("Redo"));
  assert.deepEqual((await save(page, folder))[0].game, edited);
});

/** Presses Tab until the button has the focus, then Enter. @type {(page: Page, ...names: string[]) => Promise<void>} */
async function tabTo(page, ...names) {
  for (const name of names) {
    const way = () =>
      button(page, name).evaluate((wanted) => {
        const position = document.activeElement?.compareDocumentPosition(wanted) ?? 0;
        return position && (position & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab");
      });
    for (let count = 0, key; (key = await way()); count++) {
      assert.ok(count < 60, `Tab never reaches ${name}`);
      await type(page, key);
    }
    await type(page, "Enter");
  }
}

/** Walks the sight to the nearest ten pixels, by the coordinates that the page shows. @type {(page: Page, to: number[]) => Promise<number[]>} */
async function aimAt(page, to) {
  await type(page, "ArrowRight");
  const at = (await page.locator("#game-readout").innerText()).split(",").map(Number);
  const strides = to.map((value, axis) => Math.round((value - at[axis]) / 10));
  await type(page, ...Array(Math.abs(strides[0])).fill(strides[0] < 0 ? "Shift+ArrowLeft" : "Shift+ArrowRight"));
  await type(page, ...Array(Math.abs(strides[1])).fill(strides[1] < 0 ? "Shift+ArrowUp" : "Shift+ArrowDown"));
  return at.map((value, axis) => value + 10 * strides[axis]);
}

test("the keyboard alone places landmarks, resizes a box, edits the outline and saves", async (t) => {
  const { page, folder } = await pickFace(t, { regions: { ...FACE, game: { ...FACE.game, boxes: BOXES } } });
  await tabTo(page, "Clear all");
  const aimed = [];
  for (const name of LANDMARKS) {
    aimed.push(await aimAt(page, FACE.game.landmarks[name]));
    await type(page, "Enter");
  }
  await tabTo(page, "3 Boxes", "forehead");
  await type(page, "Control+ArrowRight", "Control+Shift+ArrowDown");
  await tabTo(page, "4 Skin", "Draw an outline", "point 2", "Add a point");
  await type(page, "Shift+ArrowUp");
  const [{ game }] = await save(page, folder, () => type(page, "Control+s"));
  assertNear(Object.values(game.landmarks).flat(), aimed.flat(), 0.06, "the landmarks"); // the page shows one decimal
  assert.deepEqual(game.boxes.forehead, [480.5, 165, 41, 34]);
  assertNear(game.mask[1], [0, 1].map((axis) => (game.mask[0][axis] + game.mask[2][axis]) / 2 - 10 * axis), 0.01, "the new point");
});

test("Remove and the arrows act only on what the panel shows", async (t) => {
  const { page, folder } = await pickFace(t);
  await press(page, "2 Studio", "chin", "3 Boxes");
  assert.ok(await button(page, "Remove").isDisabled());
  await type(page, "Shift+ArrowDown", "Delete");
  assert.equal(await status(page), "Nothing unsaved.");
  const { mouth } = FACE.studio.landmarks;
  await clickAt(page, "studio", mouth);
  assert.deepEqual(await shown(page), ["2 Studio", "mouth"]);
  await type(page, "ArrowDown");
  assertNear((await save(page, folder))[0].studio.landmarks.mouth, [mouth[0], mouth[1] + 1], 1e-9, "mouth");
});

test("undo and redo return to the capture and the step of the change", async (t) => {
  const page = await openPicker(t, copyOfSession(t));
  await press(page, "2 Studio", "chin", "Remove", "3 Boxes", "forehead");
  await type(page, "ArrowUp");
  await press(page, "hair", "4 Skin", "Undo");
  assert.equal(await button(page, "face").getAttribute("aria-pressed"), "true");
  assert.deepEqual(await shown(page), ["3 Boxes", "forehead"]);
  await press(page, "Undo");
  assert.deepEqual(await shown(page), ["2 Studio", "chin"]);
  assert.equal(await status(page), "Nothing unsaved.");
  await press(page, "Redo", "Redo");
  assert.equal((await shown(page))[0], "3 Boxes");
});

test("Ctrl+S in the name field saves the name that is being typed", async (t) => {
  const { page, folder } = await pickFace(t, { regions: DRAWN_BY_HAND });
  await press(page, "3 Boxes", "chin");
  await typeName(page, "jaw");
  const [{ game }] = await save(page, folder, () => type(page, "Control+s"));
  assert.deepEqual(game.boxes, { forehead: BOXES.forehead, jaw: BOXES.chin });
});

test("a region, a capture and a file named </script><b> stay text", async (t) => {
  const name = "</script><b>";
  const folder = copyOfSession(t);
  const session = readJson(folder, "session.json");
  const boxes = { [name]: BOXES.forehead };
  mkdirSync(join(folder, "<"));
  copyFileSync(join(folder, "face/game.png"), join(folder, `${name}.png`));
  writeJson(join(folder, `${name}.json`), { ...FACE, comment: name, game: { ...FACE.game, boxes } });
  session.captures = [{ ...session.captures[0], name, game: `${name}.png`, regions: `${name}.json` }];
  writeJson(join(folder, "session.json"), session);
  const page = await openPicker(t, folder);
  await press(page, "3 Boxes");
  await page.locator("#items button").click();
  assert.deepEqual(await page.locator("#captures button, #game-shapes > g:not(.landmark) text").allTextContents(), [name, name]);
  assert.deepEqual(await page.locator("b").allTextContents(), ["Game", "Studio"]);
  assert.deepEqual((await save(page, folder))[0].game.boxes, boxes);
});
