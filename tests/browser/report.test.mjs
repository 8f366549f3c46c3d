import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { EXAMPLE, IN_FIREFOX, LAPTOP, PHONE, assertFitsTheScreen, assertNear, copyOfExample } from "./harness.mjs";
import { openPage, readJson, rigcal, scratchFolder, screenshot } from "./harness.mjs";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

/**
 * Fits a session, and opens its report. `terminal` is what the same run printed.
 * @param {TestContext} t
 * @param {{ session?: string, words?: string[], device?: BrowserContextOptions, status?: number }} options
 */
async function openReport(t, { session = EXAMPLE, words = [], device = LAPTOP, status = 0 } = {}) {
  const path = join(scratchFolder(t), "report.html");
  const run = spawnSync(process.env.RIGCAL ?? "rigcal", ["fit", session, "--report", path, ...words], { encoding: "utf8" });
  assert.equal(run.status, status, run.stdout + run.stderr);
  const page = await openPage(t, path, device);
  return { path, page, terminal: run.stdout, result: JSON.parse(await textOf(page, "#record")) };
}

/** With the terminal's spaces and signs. @param {string} text */
const plain = (text) => text.replaceAll("\u00a0", " ").replaceAll("−", "-").replace(/\+(?=\d)/g, "");

/** @type {(page: Page, selector: string) => Promise<string>} */
const textOf = async (page, selector) => (await page.locator(selector).textContent()) ?? "";

/** @type {(page: Page | Locator, selector: string) => Promise<string[]>} */
const textsOf = async (page, selector) => (await page.locator(selector).allTextContents()).map(plain);

/** The text of each row's cells. @type {(page: Page, selector: string) => Promise<string[][]>} */
const rowsOf = async (page, selector) =>
  (await page.locator(selector).evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent ?? ""))))
    .map((cells) => cells.map(plain));

/** As they are written. @type {(text: string) => string[]} */
const figuresIn = (text) => plain(text).match(/-?\d+\.\d+/g) ?? [];

/** The rows under a heading of the terminal's. @type {(terminal: string, heading: RegExp) => string[]} */
const terminalRows = (terminal, heading) => terminal.split(heading)[1].split("\n\n")[0].split("\n").filter((line) => /\d\.\d/.test(line));

/** @type {(t: TestContext, ...words: string[]) => string} */
function smallSession(t, ...words) {
  const session = join(scratchFolder(t), "synth");
  rigcal("synth", "-o", session, "--size", "960x540", "--studio-size", "660x432", "--samples", "1", ...words);
  return session;
}

/** The example, with other things in its session. @type {(t: TestContext, change: (session: any) => void) => string} */
function changedExample(t, change) {
  const folder = copyOfExample(t);
  const session = readJson(folder, "session.json");
  change(session);
  writeFileSync(join(folder, "session.json"), JSON.stringify(session));
  return folder;
}

/** What Copy hands to the clipboard. @param {Page} page */
async function copied(page) {
  await page.evaluate(() => void (navigator.clipboard.writeText = async (text) => void (document.body.dataset.copied = text)));
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  return page.evaluate(() => document.body.dataset.copied ?? "");
}

/** @type {(page: Page, path: string) => Promise<void>} */
async function assertNothingToCopy(page, path) {
  assert.equal(await page.getByRole("button", { name: "Copy" }).count(), 0);
  assert.doesNotMatch(readFileSync(path, "utf8"), /export const CREATOR_CALIBRATION/);
}

/** @type {(page: Page, result: any) => Promise<void>} */
async function assertGivesItsCauses(page, { causes }) {
  assert.ok(causes.length > 0);
  const [why, next] = [await textsOf(page, "#why li"), await textsOf(page, "#next li")];
  assert.deepEqual(why, causes.map((/** @type {{ why: string }} */ cause) => plain(cause.why)));
  for (const { cure } of causes) assert.equal(next.filter((step) => step === plain(cure)).length, 1, cure);
}

/** @param {Page} page */
async function assertOnTheFirstScreen(page) {
  for (const part of ["#why", "#next", "#may-paste", "#where"]) {
    const box = await page.locator(part).boundingBox();
    assert.ok(box && box.height > 0 && box.y + box.height <= LAPTOP.viewport.height, part);
  }
}

/** A creator-lighting.ts with the example's old table and these further gains. @type {(t: TestContext, gains: string) => string} */
function studioSource(t, gains) {
  const path = join(scratchFolder(t), "creator-lighting.ts");
  writeFileSync(path, `export const CREATOR_CALIBRATION = Object.freeze({ fitted: "", exposure: 1, yawOffset: 10, gains: Object.freeze({
    Main_Face: 1.25, Fill_Upper: 0.35, Fill_Base: 0.35, Fill_Left: 0.35, Fill_Lower: 0.35, ${gains} }) });\n`);
  return path;
}

for (const [name, device, colorScheme] of /** @type {const} */ ([["laptop", LAPTOP, "light"], ["phone", PHONE, "dark"]]))
  test(`the whole report fits a ${name} in ${colorScheme}`, async (t) => {
    const { page } = await openReport(t, { words: ["--compare"], device: { ...device, colorScheme } });
    for (const section of await page.locator("main section:not(#noted)").all()) assert.ok(await section.isVisible());
    await page.locator("#inputs summary").click();
    await assertFitsTheScreen(page);
    await screenshot(page, `report-${name}-${colorScheme}`);
  });

test("every picture decodes, in a small page", async (t) => {
  const { page, path } = await openReport(t);
  const widths = await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode().then(() => image.naturalWidth))));
  assert.deepEqual(widths.map((width) => width > 300), Array(10).fill(true)); // three faces and a wipe of two, twice
  assert.ok(statSync(path).size < 1e6);
});

test("a good fit says why, where to paste it and what to do next", async (t) => {
  const table = join(scratchFolder(t), "table.ts");
  const { page } = await openReport(t, { words: ["-o", table] });
  assert.deepEqual(await textsOf(page, "h1, #may-paste"), ["A good fit", "You may paste this table"]);
  assert.match(await textOf(page, "#why"), /narrow interval/);
  assert.match(await textOf(page, "#where"), /projects\/xf-studio\/authoring\/src\/creator-lighting\.ts.*--update/);
  assert.match(await textOf(page, "#next"), /paste the table/);
  await assertOnTheFirstScreen(page);
  assert.equal(await copied(page), readFileSync(table, "utf8"));
});

test("a rough fit gives its own causes and cures, its notes, and a table", async (t) => {
  const { page, result } = await openReport(t, { words: ["--mesh", "head", "--free", "key,fills,rims"] });
  assert.deepEqual(await textsOf(page, "h1, #may-paste"), ["A rough fit", "You may paste this table, as a rough one"]);
  await assertGivesItsCauses(page, result);
  await assertOnTheFirstScreen(page);
  assert.ok(result.notes.length > 0);
  assert.deepEqual(await page.locator("#notes li").allTextContents(), result.notes);
  for (const part of ["#facts", "#portraits", "#capture-table"]) assert.match(await textOf(page, part), /the built-in head/);
  assert.match(await copied(page), /^export const CREATOR_CALIBRATION/);
  await screenshot(page, "report-rough");
});

test("a poor fit gives its own causes, and nothing to copy", async (t) => {
  const session = changedExample(t, ({ captures }) => void (captures[0].turn = -30));
  const { page, path, result } = await openReport(t, { session, words: ["--free", "all"], status: 1 });
  assert.deepEqual(await textsOf(page, "h1, #may-paste"), ["A poor fit", "No table to paste"]);
  await assertGivesItsCauses(page, result);
  assert.match(await textOf(page, "#why"), /states a turn of -30°/);
  assert.doesNotMatch(await page.locator("main > .pair").first().innerText(), /--free all/);
  await assertOnTheFirstScreen(page);
  await assertNothingToCopy(page, path);
  await screenshot(page, "report-poor");
});

test("the Studio's own method has its boxes' errors, and nothing to copy", async (t) => {
  const { page, path, result } = await openReport(t, { words: ["--studio-method"] });
  await assertGivesItsCauses(page, result);
  await assertNothingToCopy(page, path);
  assert.ok((await page.locator(".maps figure").first().locator("rect").count()) > 5);
  assert.match(await textOf(page, "#yaw-note"), /no curve/);
  assert.doesNotMatch(await page.locator("main").innerText(), /NaN|undefined|null/);
  await screenshot(page, "report-studio-method");
});

test("a fit that misses --expect names the values, and has nothing to copy", async (t) => {
  const { page, path } = await openReport(t, { words: ["--expect", "shipped"], status: 1 });
  assert.match(await textOf(page, "h1"), /not the expected one/);
  assert.match(await textOf(page, "#why"), /--expect.*Main_Face/);
  await assertNothingToCopy(page, path);
});

test("Copy keeps the gains that were not fitted, even of a light that the rig lacks", async (t) => {
  const old = join(scratchFolder(t), "old.json");
  writeFileSync(old, JSON.stringify({ gains: { Rim_Top: 1.2, Main_Feet: 0.5 }, exposure: 1, yawOffset: 10 }));
  const { page } = await openReport(t, { session: smallSession(t, "--captures", "1", "--rig", "male", "--rendered-with", old) });
  const table = await copied(page);
  assert.match(table, /Rim_Top: 1\.2,/);
  assert.match(table, /Main_Feet: 0\.5,/);
});

test("there is nothing to copy where pasting would lose a gain of the Studio's", async (t) => {
  const source = studioSource(t, "Rim_Top: 2.5");
  for (const option of ["--studio-source", "--update"]) {
    const { page, path } = await openReport(t, { words: [option, source] });
    const advice = await textOf(page, "#where");
    assert.ok(advice.includes(source) && advice.includes("Rim_Top 2.5") && advice.includes("--update"), advice);
    await assertNothingToCopy(page, path);
  }
});

test("nor where the old table's file has been tuned since it was updated", async (t) => {
  const source = studioSource(t, "Rim_Top: 1");
  rigcal("fit", EXAMPLE, "--update", source);
  writeFileSync(source, readFileSync(source, "utf8").replace("Rim_Top: 1", "Rim_Top: 2.5"));
  const { page, path } = await openReport(t, { words: ["--rendered-with", source] });
  assert.match(await textOf(page, "#where"), /Rim_Top 2\.5/);
  await assertNothingToCopy(page, path);
});

test("where the clipboard is refused, Copy selects the table", async (t) => {
  const { page } = await openReport(t);
  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await page.getByRole("button", { name: "Copy" }).click();
  assert.match(await page.evaluate(() => String(getSelection())), /^export const CREATOR_CALIBRATION[^]*\}\);\s*$/);
});

test("the errors, the values and the captures have the terminal's digits", async (t) => {
  const { page, terminal } = await openReport(t);
  assert.deepEqual((await textsOf(page, "#rms b")).flatMap(figuresIn), figuresIn(terminal.split("\n")[0]));
  const values = await rowsOf(page, "#values tbody tr");
  assert.deepEqual(values.map((cells) => figuresIn(cells.join(" "))), terminalRows(terminal, /^value .*$/m).map(figuresIn));
  const captures = (await rowsOf(page, "#captures tbody tr")).map(([, turn, metres, , covered, , level, tint, leftOut]) =>
    figuresIn([turn, metres, level, tint, covered, leftOut].join(" ")));
  assert.deepEqual(captures, terminalRows(terminal, /^capture +turn.*$/m).map(figuresIn));
});

test("a value that lies halfway is rounded as the terminal rounds it", async (t) => {
  const session = changedExample(t, ({ rendered_with: table }) => Object.assign(table.gains, { Main_Feet: 1.0625, Main_Body: 0.9375 }));
  const { page } = await openReport(t, { session });
  const shown = Object.fromEntries(await rowsOf(page, "#values tbody tr"));
  assert.deepEqual([shown.Main_Feet, shown.Main_Body], ["1.062", "0.938"]);
});

test("regions come worst first across captures, with the errors of fit and the shares of shares", async (t) => {
  const { page, terminal } = await openReport(t);
  await page.getByRole("button", { name: /^Show \d+ more/ }).click();
  const rows = (await rowsOf(page, ".region summary")).map(([name, , before, after]) => [name.split(" ")[0], ...figuresIn(before + after)]);
  const printed = terminalRows(terminal, /^capture +region.*$/m).map((line) => [line.split(/ +/, 2).join("/"), ...figuresIn(line)]);
  assert.deepEqual(rows.slice(0, printed.length), printed);
  const sizes = rows.filter((row) => row.length === 3).map(([, , after]) => Math.abs(Math.log1p(Number(after) / 100)));
  assert.ok(sizes.every((size, i) => i === 0 || size < sizes[i - 1] + 0.002)); // each is rounded to 0.1 %

  /** @type {Record<string, string[]>} */
  const expected = {};
  for (const [capture, region, light, ...numbers] of rigcal("shares", EXAMPLE).trim().split("\n").slice(1).map((line) => line.split(/ +/)))
    if (Number(numbers.at(-1)) > 0) (expected[`${capture}/${region}`] ??= []).push(`${light} ${(100 * Number(numbers.at(-1))).toFixed(1)} %`);
  const lists = await rowsOf(page, ".region ul");
  assert.ok(Object.keys(expected).length > 20);
  for (const [name, lights] of Object.entries(expected))
    assert.deepEqual(lists[rows.findIndex((row) => row[0] === name)].sort(), lights.sort(), name);
});

test("with --ambient, New table is the error that the copied table leaves", async (t) => {
  const session = smallSession(t, "--captures", "1", "--yaws", "none", "--write-mesh", "--ambient", "0.15");
  const mesh = ["--mesh", join(session, "head.obj")];
  const { page, result } = await openReport(t, { session, words: [...mesh, "--ambient"] });
  const table = join(session, "copied.ts");
  // With its stamp, rigcal would go back to the table that the Studio's frames were drawn with.
  writeFileSync(table, (await copied(page)).replace(/fitted: ".*"/, 'fitted: ""'));
  const tried = JSON.parse(rigcal("fit", session, ...mesh, "--ambient", "--rendered-with", table, "--format", "json"));
  const shown = Number(figuresIn((await textsOf(page, "#rms b"))[1]));
  assertNear([shown], [100 * tried.rms.before], 0.1 * shown, "the new table's error"); // the skin is found afresh
  assert.ok(shown > 3 * 100 * result.rms.with_shading);
  assert.match(await textOf(page, "#allowances .flag"), /^Ambient light/);
});

test("with --hold yaw, the valley is at the true yaw and the held one is marked", async (t) => {
  const { page } = await openReport(t, { words: ["--hold", "yaw"] });
  const dots = (await textsOf(page, "#yaw-chart circle")).map((dot) => figuresIn(dot).map(Number));
  const labels = (await textsOf(page, "#yaw-chart text")).filter((label) => /^[a-z]+ /.test(label));
  const { yawOffset } = readJson(EXAMPLE, "truth.json");
  assert.equal(labels[0], "held 10.0°");
  assert.match(labels[1], /^best /);
  const valley = dots.reduce((lowest, dot) => (dot[1] < lowest[1] ? dot : lowest))[0];
  assertNear([valley, Number(figuresIn(labels[1]))], [yawOffset, yawOffset], 2.5, "the valley"); // the free fit's interval; 10° is outside
});

test("undetermined lights are marked", async (t) => {
  const { page, result } = await openReport(t, { words: ["--free", "all", "--colours"] });
  assert.ok(result.undetermined.includes("Main_Feet"));
  assert.deepEqual(await page.locator("#values tr", { hasText: "undetermined" }).locator("th").allTextContents(), result.undetermined);
});

test("the skin that was used is drawn, cell by cell", async (t) => {
  const { page, result } = await openReport(t);
  assert.equal(await page.locator(".measured .cell").count(), result.cells);
});

test("the wipe's seam is under the pointer, and its sides are labelled", async (t) => {
  const { page } = await openReport(t);
  const portrait = page.locator(".portrait").first();
  const wipe = portrait.locator(".wipe");
  const seam = async () => Number((await wipe.locator("img + img").evaluate((image) => getComputedStyle(image).clipPath)).match(/([\d.]+)%/)?.[1]);
  const width = (await wipe.boundingBox())?.width ?? 0;
  for (const at of [3, 25, 96]) {
    await wipe.hover({ position: { x: (width * at) / 100, y: 100 } });
    assertNear([await seam()], [at], 100 / width, "the seam"); // a pixel
  }
  await portrait.getByRole("slider").press("Home");
  assert.equal(await seam(), 0);
  assert.deepEqual(await textsOf(wipe, ".side"), ["Game", "After"]);
  await portrait.getByRole("combobox").selectOption("before | after");
  assert.deepEqual(await textsOf(wipe, ".side"), ["Before", "After"]);
  const [, before, after, left, right] = await portrait.locator("img").evaluateAll((images) => images.map((image) => image.getAttribute("src")));
  assert.ok(left === before && right === after && before !== after);
});

test("a share bar can be read by keyboard, and by touch on a phone", async (t) => {
  const { page } = await openReport(t, { device: PHONE });
  const [first, second] = await page.locator(".region").all();
  await page.getByRole("combobox", { name: "Gains" }).press("Tab");
  await page.keyboard.press("Enter");
  await (IN_FIREFOX ? second.locator("svg").click() : second.locator("svg").tap());
  for (const row of [first, second]) {
    const shares = figuresIn(await row.locator("ul").innerText()).map(Number);
    assert.ok(await row.locator("li").first().isVisible());
    assertNear([shares.reduce((sum, share) => sum + share)], [100], 0.75, "the shares"); // fifteen, each rounded to 0.1 %
  }
  await assertFitsTheScreen(page);
});

test("after Back, the controls match the content", async (t) => {
  const { page } = await openReport(t);
  const state = () => page.evaluate(() => ({
    controls: [...document.querySelectorAll("select"), ...document.querySelectorAll("input")].map((control) =>
      (control.type === "checkbox" ? control.matches(":checked") : control.value)),
    shares: document.getElementById("share-rows")?.textContent,
    faces: [...document.querySelectorAll("#portraits, .wipe")].map((part) => [part.className, part.getAttribute("style"), part.textContent]),
  }));
  const fresh = await state();
  await page.getByRole("checkbox").check();
  await page.getByRole("combobox", { name: "Capture" }).selectOption("hair");
  await page.getByRole("combobox", { name: "Gains" }).selectOption("after");
  await page.locator(".portrait select").first().selectOption("game | before");
  await page.getByRole("slider").first().press("End");
  assert.notDeepEqual(await state(), fresh);
  // With such a listener a browser does not keep the page, but loads it again and restores its controls.
  await page.evaluate(() => addEventListener("unload", () => {}));
  await page.goto("about:blank");
  await page.goBack();
  await page.locator(".region").first().waitFor();
  assert.deepEqual(await state(), fresh);
});

test("an input is listed with its SHA-256", async (t) => {
  const { page } = await openReport(t);
  const hash = createHash("sha256").update(readFileSync(join(EXAMPLE, "hair/game.png"))).digest("hex");
  assert.equal(await page.locator("#hashes li", { hasText: "hair/game.png" }).locator("code").textContent(), hash);
});

test("a region, a capture and a file named like markup stay text", async (t) => {
  const name = "</script><b>";
  const session = changedExample(t, (content) => {
    Object.assign(content.captures[0], { name, game: `${name}.png` });
    content.settings = name;
  });
  const [frame, regions] = [join(session, `${name}.png`), readJson(session, "face/regions.json")];
  mkdirSync(dirname(frame));
  renameSync(join(session, "face/game.png"), frame);
  regions.game.boxes = { [name]: [...regions.game.landmarks.mouth, 20, 20] };
  writeFileSync(join(session, "face/regions.json"), JSON.stringify(regions));
  const { page } = await openReport(t, { session });
  await page.getByRole("combobox", { name: "Capture" }).selectOption(name);
  for (const part of ["#fitted", "#portraits", "#share-rows", "#capture-table", "#settings", "#hashes"])
    assert.ok((await textOf(page, part)).includes(name), part);
  assert.equal(await page.locator("script").count(), 3);
  assert.equal(await page.locator("body > b, b b, #table *").count(), 0);
});

test("of 40 captures, the worst of the first 16 are pictured and the page says so", async (t) => {
  const session = changedExample(t, (content) => {
    content.captures = Array.from({ length: 40 }, (_, c) => ({ ...content.captures[c < 3 ? 0 : 1], name: `shot ${c}` }));
  });
  const { page } = await openReport(t, { session });
  const errors = (await rowsOf(page, "#captures tbody tr")).map((cells) => Number(figuresIn(cells[9])));
  const pictured = (await textsOf(page, ".portrait h3")).map((heading) => Number(figuresIn(heading)[1]));
  assert.equal(errors.length, 40);
  assert.deepEqual(pictured, errors.slice(0, 16).sort((a, b) => b - a).slice(0, 4));
  assert.match(await textOf(page, "#faces-source"), /worst 4 of the first 16 captures.*other 24 were fitted too/);
  await assertFitsTheScreen(page);
});
