import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { LAPTOP, PHONE, assertFitsTheScreen, assertNear, copyOfExample } from "./harness.mjs";
import { openPage, readJson, rigcal, screenshot } from "./harness.mjs";

/** @import { TestContext } from "node:test" */
/** @import { BrowserContextOptions, Page } from "playwright-core" */

/**
 * Fits a copy of the example, after `prepare` has had it, and opens the report.
 * @param {TestContext} t
 * @param {{ words?: string[], device?: BrowserContextOptions, prepare?: (folder: string) => string | void }} options
 *   `prepare` may return another session.
 */
async function openReport(t, { words = [], device = LAPTOP, prepare = () => {} } = {}) {
  const folder = copyOfExample(t);
  const path = join(folder, "report.html");
  const result = JSON.parse(rigcal("fit", prepare(folder) ?? folder, "--report", path, "--format", "json", ...words));
  return { folder, path, result, page: await openPage(t, path, device) };
}

/** @type {(page: Page, selector: string) => Promise<string>} */
const textOf = async (page, selector) => (await page.locator(selector).textContent()) ?? "";

/** @type {(text: string) => number[]} */
const numbersIn = (text) => [...text.replaceAll("−", "-").matchAll(/-?\d+\.\d+/g)].map(Number);

/** @type {(folder: string, ...words: string[]) => string} */
function smallSession(folder, ...words) {
  const session = join(folder, "synth");
  rigcal("synth", "-o", session, "--orbited", "--boxes", "--size", "960x540", "--studio-size", "660x432", ...words);
  return session;
}

for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE }))
  for (const colorScheme of /** @type {const} */ (["light", "dark"]))
    test(`the whole report fits a ${name} in ${colorScheme}`, async (t) => {
      const { page } = await openReport(t, { words: ["--compare"], device: { ...device, colorScheme } });
      for (const section of await page.locator("main section").all()) assert.ok(await section.isVisible());
      await page.locator("summary").click();
      await assertFitsTheScreen(page);
      await screenshot(page, `report-${name}-${colorScheme}`);
    });

test("every picture decodes, in a small page", async (t) => {
  const { page, path } = await openReport(t);
  const widths = await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode().then(() => image.naturalWidth))));
  assert.deepEqual(widths.map((width) => width > 300), Array(10).fill(true)); // three faces and a wipe of two, twice
  assert.ok(statSync(path).size < 1e6);
});

test("Copy gives the text that -o writes", async (t) => {
  const { page, folder } = await openReport(t, { device: { ...LAPTOP, permissions: ["clipboard-read", "clipboard-write"] } });
  rigcal("fit", folder, "-o", join(folder, "table.ts"));
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), readFileSync(join(folder, "table.ts"), "utf8"));
});

test("where the clipboard is refused, Copy selects the table", async (t) => {
  const { page } = await openReport(t);
  await page.evaluate(() => void (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await page.getByRole("button", { name: "Copy" }).click();
  assert.match(await page.evaluate(() => String(getSelection())), /^export const CREATOR_CALIBRATION[^]*\}\);\s*$/);
});

test("the values are the fit's", async (t) => {
  const { page, result } = await openReport(t);
  const shown = async (/** @type {string} */ name) => numbersIn(await page.locator("#values tr", { hasText: name }).innerText()).slice(0, 4);
  const { old, calibration, intervals } = result;
  assertNear(await shown("Main_Face"), [old.gains.Main_Face, calibration.gains.Main_Face, ...intervals.Main_Face], 0.00051, "the key");
  assertNear(await shown("yawOffset"), [old.yawOffset, calibration.yawOffset, ...intervals.yawOffset], 0.0051, "the yaw");
});

test("undetermined lights are marked, and the notes are given in full", async (t) => {
  const { page, result } = await openReport(t, { words: ["--free", "all", "--ambient", "--colours"] });
  assert.ok(result.undetermined.includes("Main_Feet"));
  assert.deepEqual(await page.locator("#values tr", { hasText: "undetermined" }).locator("th").allTextContents(), result.undetermined);
  assert.deepEqual(await page.locator("#notes li").allTextContents(), result.notes);
});

test("the wipe follows the pointer and the choice of pair", async (t) => {
  const { page } = await openReport(t);
  const portrait = page.locator(".portrait").first();
  const slider = portrait.getByRole("slider");
  await slider.click({ position: { x: ((await slider.boundingBox())?.width ?? 0) / 4, y: 100 } });
  const clip = await portrait.locator(".wipe img + img").evaluate((image) => getComputedStyle(image).clipPath);
  assertNear([Number(clip.match(/([\d.]+)%/)?.[1])], [25], 3, "the seam"); // the slider's thumb has a width
  await portrait.getByRole("combobox").selectOption("before | after");
  const [, before, after, left, right] = await portrait.locator("img").evaluateAll((images) => images.map((image) => image.getAttribute("src")));
  assert.ok(left === before && right === after && before !== after);
});

test("each region's bar is filled by its lights", async (t) => {
  const { page, result } = await openReport(t);
  await page.getByRole("combobox", { name: "Capture" }).selectOption("face");
  const totals = await page.locator("#share-rows svg").evaluateAll((bars) =>
    bars.map((bar) => [...bar.querySelectorAll("rect")].reduce((sum, rect) => sum + parseFloat(rect.getAttribute("width") ?? ""), 0)));
  const regions = result.regions.filter((/** @type {{ capture: string }} */ region) => region.capture === "face");
  assertNear(totals, regions.map(() => 100), 0.1, "the bars"); // fifteen shares, each rounded to 0.01 %
});

test("an input is listed with its SHA-256", async (t) => {
  const { page, folder } = await openReport(t);
  const hash = createHash("sha256").update(readFileSync(join(folder, "hair/game.png"))).digest("hex");
  assert.equal(await page.locator("#hashes li", { hasText: "hair/game.png" }).locator("code").textContent(), hash);
});

test("a region, a capture and a file named like markup stay text", async (t) => {
  const name = "</script><b>";
  const prepare = (/** @type {string} */ folder) => {
    const [session, regions] = [join(folder, "session.json"), join(folder, "face/regions.json")];
    const frame = join(folder, `${name}.png`);
    mkdirSync(dirname(frame));
    renameSync(join(folder, "face/game.png"), frame);
    const content = readJson(session);
    Object.assign(content.captures[0], { name, game: `${name}.png` });
    writeFileSync(session, JSON.stringify({ ...content, settings: name }));
    writeFileSync(regions, readFileSync(regions, "utf8").replace('"forehead"', JSON.stringify(name)));
  };
  const { page } = await openReport(t, { prepare });
  await page.getByRole("combobox", { name: "Capture" }).selectOption(name);
  for (const part of ["#fitted", "#portraits", "#share-rows", "#capture-table", "#settings", "#hashes"])
    assert.ok((await textOf(page, part)).includes(name), part);
  assert.equal(await page.locator("script").count(), 3);
  assert.equal(await page.locator("body > b, b b, #table *").count(), 0);
});

test("of many captures, the worst are pictured and the page says so", async (t) => {
  const { page } = await openReport(t, { prepare: (folder) => smallSession(folder, "--captures", "5", "--yaws", "0,10") });
  const errors = (await page.locator("#capture-table td:nth-child(2)").allTextContents()).flatMap(numbersIn);
  const pictured = (await page.locator(".portrait h3").allTextContents()).flatMap(numbersIn);
  assert.deepEqual(pictured, errors.sort((a, b) => b - a).slice(0, 4));
  assert.match(await textOf(page, "#faces-source"), /worst 4 of the 5/);
});

test("the Studio's own method has its trial yaws as the curve", async (t) => {
  const { page } = await openReport(t, { words: ["--luminance", "--boxes"] });
  const dots = await page.locator("#yaw-chart circle").allTextContents();
  assert.deepEqual(dots.map((dot) => numbersIn(dot)[0]), [-10, 0, 10, 20, 30]);
});

test("a poor fit offers nothing to copy", async (t) => {
  const folder = copyOfExample(t);
  const path = join(folder, "report.html");
  const session = smallSession(folder, "--captures", "1", "--gain", "rims=8,highlights=6,mains=0.1");
  assert.throws(() => rigcal("fit", session, "--free", "none", "--report", path), { status: 1 });
  const page = await openPage(t, path);
  assert.equal(await textOf(page, "h1"), "A poor fit");
  assert.equal(await page.getByRole("button").count(), 0);
  await screenshot(page, "report-poor");
});
