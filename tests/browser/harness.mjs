// What every browser test uses: the program, scratch folders, and pages that must stay quiet and offline.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { TestContext } from "node:test" */
/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const EXAMPLE = fileURLToPath(new URL("../../captures.example", import.meta.url));
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/** Firefox has no File System Access, and here it emulates neither a dark theme nor touch. */
export const IN_FIREFOX = process.env.BROWSER_NAME === "firefox";

// The system's Firefox is driven over WebDriver BiDi. package.json holds playwright-core at 1.64, since 1.66 opens
// every context with a command that Firefox 153 lacks.
function launch() {
  const executablePath = process.env.BROWSER_PATH;
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return IN_FIREFOX ? firefox.launch({ executablePath, channel: "moz-firefox" }) : chromium.launch({ executablePath, args });
}

/** @type {Browser | undefined} */
let browser;
after(() => browser?.close());

/** Runs rigcal, which must succeed, and returns its output. @param {string[]} words */
export const rigcal = (...words) => execFileSync(process.env.RIGCAL ?? "rigcal", words, { encoding: "utf8" });

/** @type {(...parts: string[]) => any} */
export const readJson = (...parts) => JSON.parse(readFileSync(join(...parts), "utf8"));

/** An empty folder that lasts as long as the test. @param {TestContext} t */
export function scratchFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "rigcal-browser-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** @param {TestContext} t */
export function copyOfExample(t) {
  const folder = scratchFolder(t);
  cpSync(EXAMPLE, folder, { recursive: true });
  return folder;
}

/**
 * Opens a page from its file. The test fails if the page logs an error or a warning, or asks for anything.
 * @param {TestContext} t
 * @param {string} path
 * @param {BrowserContextOptions} device
 * @param {(page: Page) => Promise<unknown>} [prepare] runs before the page loads
 */
export async function openPage(t, path, device = LAPTOP, prepare) {
  browser ??= await launch();
  const context = await browser.newContext({ ...device, offline: true });
  const page = await context.newPage();
  const url = pathToFileURL(path).href;
  /** @type {string[]} */
  const complaints = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  page.on("request", (request) => request.url() !== url && complaints.push(`request for ${request.url()}`));
  t.after(async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Keeps a picture when `make test-browser SCREENSHOTS=folder` asks. @type {(page: Page, name: string) => Promise<void>} */
export async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}${IN_FIREFOX ? "-firefox" : ""}.png`), fullPage: true, scale: "css" });
}

/** @type {(actual: number[], expected: number[], tolerance: number, what: string) => void} */
export function assertNear(actual, expected, tolerance, what) {
  const near = actual.length === expected.length && actual.every((value, i) => Math.abs(value - expected[i]) <= tolerance);
  assert.ok(near, `${what}: ${actual} is not within ${tolerance} of ${expected}`);
}

/** @param {Page} page */
export async function assertFitsTheScreen(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= (page.viewportSize()?.width ?? 0), `the page is ${width} px wide and scrolls sideways`);
}
