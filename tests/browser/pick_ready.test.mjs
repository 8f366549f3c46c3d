// The picker: whatever it calls ready, the fit accepts.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openPage, readJson, rigcal } from "./harness.mjs";
import { FACE, HAIR, LANDMARKS, SIZE, button, clickAt, copyOfSession, drag, fit, onScreen, openFile } from "./picker.mjs";
import { openPicker, pickFace, press, save, shown, status, type, writeJson } from "./picker.mjs";

/** Park and Miller's generator, from 0 to 1. @param {number} seed */
const randomFrom = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

/**
 * The true regions after one or two slips, many of them near the edge of what passes.
 * @param {() => number} random
 */
function slipped(random) {
  /** @type {<T>(items: T[]) => T} */
  const any = (items) => items[Math.floor(random() * items.length)];
  const about = (/** @type {number} */ size) => (2 * random() - 1) * size;
  const regions = structuredClone(FACE);
  const { landmarks } = regions[any(["game", "game", "studio"])];
  const [a, b, [cx, cy]] = [any(LANDMARKS), any(LANDMARKS), landmarks.nose_tip];
  /** @param {(x: number, y: number) => number[]} move about the nose */
  const moveAll = (move) => {
    for (const [name, [x, y]] of Object.entries(landmarks)) landmarks[name] = move(x - cx, y - cy).map((value, axis) => value + [cx, cy][axis]);
  };
  const [roll, squeeze, size] = [about(1.2), random(), 10 ** (-2 * random())];
  const slips = [
    () => (landmarks[a] = landmarks[a].map((/** @type {number} */ value) => value + about(45))),
    () => (landmarks[a] = [landmarks[b][0] + about(3), landmarks[b][1]]),
    () => ([landmarks[a], landmarks[b]] = [landmarks[b], landmarks[a]]),
    () => moveAll((x, y) => [x * Math.cos(roll) - y * Math.sin(roll), x * Math.sin(roll) + y * Math.cos(roll)]),
    () => moveAll((x, y) => [x * (1.5 * squeeze - 0.5), y]),
    () => moveAll((x, y) => [x * size, y * size]),
    () => moveAll((x, y) => [x, y + 250 * squeeze]),
    () => (regions.game.boxes = { wall: [SIZE[0] - 10.1 + any([-0.005, 0, 0.005]), 100, 20.2, 20] }),
    () => (regions.game.mask = [[0, 0], [1, 0], [0, 1]].map(([x, y]) => [900 * squeeze + 300 * size * x, 200 + 300 * size * y])),
  ];
  any(slips)();
  if (random() < 0.3) any(slips)();
  for (const name of LANDMARKS) {
    const fate = random();
    if (fate < 0.1) landmarks[`my_${name}`] = landmarks[name];
    if (fate < 0.22 && Object.keys(landmarks).length > 1) delete landmarks[name];
  }
  return regions;
}

test("of 120 seeded slips, the page passes those that the fit's check accepts", async (t) => {
  const folder = copyOfSession(t);
  const session = readJson(folder, "session.json");
  const random = randomFrom(2077);
  const captures = Array.from({ length: 120 }, (_, index) => ({ ...session.captures[0], name: `c${index}`, regions: `c${index}.json` }));
  for (const { regions } of captures) writeJson(join(folder, regions), slipped(random));
  writeJson(join(folder, "session.json"), { ...session, captures });
  const { page, problems } = JSON.parse(rigcal("pick", folder, "--format", "json"));
  const ready = await (await openPage(t, page)).locator("#captures :is(.done, .doubted)").allTextContents();
  // The page also counts the skin that an outline leaves, so there it may be the stricter.
  const due = captures.filter(({ name, regions }) => !problems[name] && (ready.includes(name) || !readJson(folder, regions).game.mask));
  assert.deepEqual(ready, due.map(({ name }) => name));
  assert.ok(ready.length > 20, `only ${ready.length} are ready`);
  for (const cause of ["landmark .* is off", "one spot", "exchanged", "too few", "one line", "furthest", "upright", "too small", "wall", "mask"])
    assert.match(Object.values(problems).join("\n"), new RegExp(cause));
  // The check is the fit's own.
  const refused = captures.filter(({ name }) => problems[name]).slice(0, 5);
  for (const capture of refused) {
    writeJson(join(folder, "one.json"), { ...session, captures: [capture] });
    assert.throws(() => fit(join(folder, "one.json")), (/** @type {any} */ error) => error.status === 2 && error.stderr.includes(problems[capture.name]));
  }
});

test("a box that is pushed against the frame's edges is accepted", async (t) => {
  const boxes = { forehead: [480, 160, 40, 24], background: [SIZE[0] - 20.333, 15.777, 21.11, 13.37] };
  const { page, folder } = await pickFace(t, { regions: { ...FACE, game: { ...FACE.game, boxes } } });
  await press(page, "3 Boxes", "background");
  await type(page, "Shift+ArrowUp", "Shift+ArrowRight", "Shift+ArrowRight");
  const [x, y, width, height] = (await save(page, folder))[0].game.boxes.background;
  assert.deepEqual([x + width / 2, y - height / 2], [SIZE[0], 0]);
  assert.ok(fit(folder).calibration);
});

test("a double click places one landmark", async (t) => {
  const { page } = await pickFace(t);
  await press(page, "Clear all");
  for (const [index, name] of ["eye_right", "eye_left", "nose_tip"].entries()) {
    const { x, y } = await onScreen(page, "game", FACE.game.landmarks[name]);
    await page.mouse.dblclick(x, y);
    assert.deepEqual(await shown(page), ["1 Game", LANDMARKS[index + 1]]);
  }
});

test("exchanged and collinear landmarks are pointed out at once, and cannot be saved", async (t) => {
  const { page } = await pickFace(t);
  const { mouth, chin } = FACE.game.landmarks;
  await drag(page, chin, [mouth[0], mouth[1] - 25]);
  assert.match(await status(page), /do not make a face/);
  await press(page, "Undo", "eye_left", "Remove", "eye_right", "Remove");
  assert.match(await status(page), /on one line/);
  assert.ok(await button(page, "Save").isDisabled());
  await press(page, "Clear all");
  for (const name of ["eye_left", "eye_right"]) await clickAt(page, "game", FACE.game.landmarks[name]);
  assert.match(await status(page), /“eye_right” and “eye_left” are exchanged/);
  assert.ok(await button(page, "Save").isDisabled());
});

test("a landmark that is moved far from the found one waits to be confirmed", async (t) => {
  const { page } = await pickFace(t);
  await press(page, "chin");
  await type(page, "Shift+ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown");
  assert.match(await status(page), /far from where rigcal finds them/);
  assert.ok(await button(page, "Save").isDisabled());
  await press(page, "Confirm");
  assert.equal(await status(page), "Ready to save: face.");
});

test("another capture's file is caught by the page and by fit", async (t) => {
  const folder = copyOfSession(t);
  const page = await openPicker(t, folder, { words: ["--capture", "hair"] });
  const [stamped] = await save(page, folder);
  writeJson(join(folder, "face/regions.json"), stamped);
  assert.throws(() => fit(folder), { status: 2, stderr: /face\/regions.json: made for another picture/ });

  const face = await openPicker(t, folder, { words: ["--capture", "face"] });
  assert.match(await status(face), /^regions.json was made for another picture \(game.png\). Ready to save: face/);
  await openFile(face, folder, JSON.stringify(stamped));
  assert.match(await status(face), /^old.json was not opened: it was made for another picture/);
  await openFile(face, folder, JSON.stringify(HAIR)); // which does not name its picture
  assert.match(await status(face), /as another capture’s would be/);
  assert.ok(await button(face, "Save").isDisabled());
  await press(face, "Undo");
  await save(face, folder);
  assert.ok(fit(folder).calibration);
});

test("an outline that leaves too little skin, and the loss of a box that the session ignores, are not ready", async (t) => {
  const folder = copyOfSession(t);
  const session = readJson(folder, "session.json");
  writeJson(join(folder, "session.json"), { ...session, captures: [{ ...session.captures[0], ignore: ["forehead"] }] });
  const page = await openPicker(t, folder);
  await press(page, "3 Boxes", "forehead", "Remove");
  assert.match(await status(page), /“forehead” is needed/);
  const [x, y] = FACE.game.landmarks.mouth;
  const mask = [[x - 60, y - 30], [x, y - 30], [x, y + 30], [x - 60, y + 30]];
  await openFile(page, folder, JSON.stringify({ ...FACE, game: { ...FACE.game, mask } }));
  assert.match(await status(page), /too little skin is left/);
  assert.ok(await button(page, "Save").isDisabled());
});
