// Runs dino in a scratch folder, and opens its pages in a real browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export const LAPTOP = { width: 1440, height: 900 };
export const phone = (width, height) => ({ width, height, isMobile: true, hasTouch: true });
export const PHYSICS = "game.elements.dino.physics";
/** Two jumps, and then the autopilot. */
export const REPLAY = "version 1\nseed 7\nframes 700\n10 jump 12\n60 jump 20\n120 autopilot 580\n";
const MANIFEST = fileURLToPath(new URL("../../Cargo.toml", import.meta.url));

export const folder = mkdtempSync(join(tmpdir(), "dino é "));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const read = (name) => readFileSync(join(folder, name), "utf8");
export const write = (name, contents) => writeFileSync(join(folder, name), contents);
export const addressOf = (file) => pathToFileURL(file.startsWith("/") ? file : join(folder, file));

export function tool(program, words, directory = "") {
  const options = { cwd: join(folder, directory), encoding: "utf8", stdio: "pipe" };
  return execFileSync(program, words, { ...options, maxBuffer: 1 << 26 });
}

function cargoRun(target, line) {
  const words = ["run", "--quiet", "--manifest-path", MANIFEST, ...target];
  return tool("cargo", [...words, "--", ...line.split(" ")]);
}
export const dino = (line) => cargoRun([], line);
export const example = (name, line) => cargoRun(["--example", name], line);

export function makeReplay() {
  write("replay.txt", REPLAY);
  dino("web --script replay.txt --out replay.html");
}

/** Each row of a log, by its headings. */
export function rowsOf(log) {
  const [headings, ...rows] = read(log)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(row.map((cell, at) => [headings[at], cell])));
}

export function frameFile(directory, frame) {
  const name = `frame-${String(frame).padStart(5, "0")}.png`;
  return readFileSync(join(folder, directory, name), "base64");
}

export function onPath(names) {
  const directories = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => directories.map((it) => join(it, name))).find(existsSync);
  if (!found) throw new Error(`install ${names[0]}`);
  return found;
}

export function chromium() {
  const args = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  args.push("--disable-gpu", "--disable-quic", "--disable-component-update");
  return puppeteer.launch({ executablePath: onPath(["chromium", "google-chrome"]), args });
}

/** Gives a tab once it shows a frame. Its `faults` are its errors, and all else that it asked for. */
export async function open(browser, file, { address = "", viewport = LAPTOP, prepare } = {}) {
  const tab = await browser.newPage();
  tab.faults = [];
  tab.on("pageerror", (error) => tab.faults.push(String(error)));
  tab.on("console", (message) => message.type() === "error" && tab.faults.push(message.text()));
  tab.on("request", (it) => /^(file|data|blob):/.test(it.url()) || tab.faults.push(it.url()));
  await tab.setViewport(viewport);
  if (prepare) await tab.evaluateOnNewDocument(prepare);
  await tab.goto(addressOf(file) + address);
  await tab.waitForSelector("#screen[data-frame]");
  return tab;
}

/** Gives a file's tests a way to open tabs in Chromium. Any fault in one fails its test. */
export function useChromium() {
  const tabs = [];
  let browser;
  before(async () => (browser = await chromium()));
  afterEach(async () => {
    const faults = tabs.flatMap((tab) => tab.faults);
    await Promise.all(tabs.splice(0).map((tab) => tab.close()));
    assert.deepEqual(faults, []);
  });
  after(() => browser?.close());
  return async (file, address = "", options = {}) => {
    tabs.push(await open(browser, file, { address, ...options }));
    return tabs.at(-1);
  };
}

export const shown = (tab) => tab.$eval("#screen", (screen) => Number(screen.dataset.frame));
export const text = (tab, selector) => tab.$eval(selector, (element) => element.textContent);
export const reach = (tab, frame) => tab.waitForSelector(`#screen[data-frame="${frame}"]`);
export const isDown = (tab, name) => tab.waitForSelector(`#buttons [aria-label="${name}"].on`);

/** Waits until a paused page has done and drawn all that it was asked to. */
export function settle(tab) {
  return tab.waitForFunction(() => !page.transport.isOnJourney && !page.transport.needsDrawing);
}

export async function goTo(tab, address) {
  await tab.evaluate((address) => {
    history.replaceState(null, "", "#");
    location.hash = address;
    return new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
  }, address);
  await settle(tab);
}

export async function press(tab, ...keys) {
  for (const key of keys) await tab.keyboard.press(key);
  await settle(tab);
}

export async function click(tab, selector) {
  await tab.click(selector);
  await settle(tab);
}

export async function says(tab, selector, pattern) {
  const holds = (selector, source) =>
    RegExp(source).test(document.querySelector(selector).textContent);
  await tab.waitForFunction(holds, { timeout: 20_000 }, selector, pattern.source).catch(() => {});
  assert.match(await text(tab, selector), pattern);
}

export async function playFor(tab, frames) {
  const until = (await shown(tab)) + frames;
  await tab.waitForFunction((until) => page.screen.dataset.frame >= until, {}, until);
}

export async function load(tab, name, contents) {
  write(name, contents);
  await (await tab.$("#picker")).uploadFile(join(folder, name));
  await says(tab, "#message", RegExp(name));
}

/** The script that Save game gives. */
export function saved(tab) {
  return tab.evaluate(() => {
    const { createObjectURL } = URL;
    let file;
    URL.createObjectURL = (blob) => createObjectURL((file = blob));
    const anchor = HTMLAnchorElement.prototype;
    anchor.click = () => {};
    document.getElementById("save").click();
    delete anchor.click;
    URL.createObjectURL = createObjectURL;
    return file.text();
  });
}

/** This runs in a page. How many pixels differ between a PNG and a canvas, or else the monitor. */
export async function countDifferences(png, canvasId) {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const { width, height } = image;
  const pixelsOf = (pen) => new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer);
  const scratch = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  scratch.drawImage(image, 0, 0);
  const expected = pixelsOf(scratch);
  const canvas = document.getElementById(canvasId);
  const own = canvas ? pixelsOf(canvas.getContext("2d")) : page.monitor.pixels;
  let count = 0;
  for (let at = 0; at < expected.length; at++) count += own[at] !== expected[at];
  return count;
}

/** The screen comes to show a frame that `sim` has written. */
export async function assertShows(tab, directory, frame) {
  await reach(tab, frame);
  assert.equal(await tab.evaluate(countDifferences, frameFile(directory, frame), "screen"), 0);
}
