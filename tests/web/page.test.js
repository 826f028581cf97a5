// The page, as a player uses it. `node --test` runs this, after `npm ci`.
import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  PHONE,
  chromium,
  differences,
  dino,
  firefox,
  folder,
  frameFile,
  open,
  pong,
} from "./support.js";

/** It starts, jumps, ducks, sees the night, crashes, starts again, changes outfit and is reset. */
const GAME = `seed 5
frames 420
set night_interval 20
5 jump 3
60 jump 12
100 duck 30
150 xray 40
330 jump 2
345 outfit[1] 75
390 reset
400 jump 2
`;
let browser;

before(async () => {
  writeFileSync(join(folder, "game.txt"), GAME.replace("set", "set start_speed 12\nset"));
  dino("web");
  dino("web --script game.txt --out game.html");
  dino("sim --script game.txt --out game --log game.csv");
  browser = await chromium();
});
afterEach(async () => Promise.all((await browser.pages()).slice(1).map((tab) => tab.close())));
after(() => browser?.close());

const shown = (tab) => tab.$eval("#screen", (screen) => Number(screen.dataset.frame));
const text = (tab, selector) => tab.$eval(selector, (element) => element.textContent);
const reach = (tab, frame) => tab.waitForSelector(`#screen[data-frame="${frame}"]`);
const isDown = (tab, name) => tab.waitForSelector(`#buttons [aria-label="${name}"].on`);
const click = (tab, selector, label) =>
  tab.$$eval(
    selector,
    (all, label) => all.find((it) => it.firstChild.textContent === label).click(),
    label,
  );

function says(tab, selector, pattern) {
  const holds = (selector, source) =>
    RegExp(source).test(document.querySelector(selector).textContent);
  return tab.waitForFunction(holds, {}, selector, pattern.source);
}

async function playFor(tab, frames) {
  const until = (await shown(tab)) + frames;
  await tab.waitForFunction((until) => page.screen.dataset.frame >= until, {}, until);
}

async function assertShows(tab, directory, frame) {
  await reach(tab, frame);
  assert.deepEqual(
    await differences(tab, [frameFile(directory, frame)], { runsAFrame: false }),
    [0],
  );
}

/** Runs on from frame 0, which the tab shows. */
async function assertPlays(tab, directory, frames) {
  const pngs = Array.from({ length: frames - 1 }, (_, index) => frameFile(directory, index + 1));
  const counts = await differences(tab, pngs, { runsAFrame: true });
  assert.deepEqual(counts, Array(frames - 1).fill(0));
  assert.ok(new Set(pngs).size > frames / 3, "the frames differ from each other");
}

test("every pixel of a whole game is the native engine's", async () => {
  const log = readFileSync(join(folder, "game.csv"), "utf8");
  assert.match(log, /waiting[^]*running[^]*crashed[^]*running[^]*waiting/);
  const tab = await open(browser, "game.html", { address: "#frame=0" });
  await assertShows(tab, "game", 0);
  await assertPlays(tab, "game", 420);
  assert.deepEqual(tab.faults, []);
});

test("the address and the timeline go to any frame, and the board shows its score", async () => {
  assert.ok(statSync(join(folder, "game.html")).size < 1e6);
  const tab = await open(browser, "game.html", { address: "#frame=171" });
  await assertShows(tab, "game", 171);
  assert.equal(await text(tab, "#pause"), "Play");
  const [header, ...rows] = readFileSync(join(folder, "game.csv"), "utf8").split("\n");
  const score = rows[172].split(",")[header.split(",").indexOf("score")];
  const digits = await tab.$$eval(".digit", (all) => all.map((it) => it.ariaLabel).join(""));
  assert.ok(score > 0 && Number(digits) === Number(score), `${digits} is not ${score}`);
  assert.equal(await tab.$eval('[aria-label="xray"]', (it) => it.ariaChecked), "true");
  await tab.keyboard.press("Backspace");
  await assertShows(tab, "game", 111);
  await tab.focus("#timeline");
  await tab.keyboard.press("ArrowLeft");
  await assertShows(tab, "game", 110);
  await tab.keyboard.press("End");
  await assertShows(tab, "game", 419);
  await tab.keyboard.press("Home");
  await assertShows(tab, "game", 0);
  await tab.keyboard.press("t");
  const script = await tab.evaluate(() => page.player.course.toScript(page.description));
  assert.match(
    script,
    /\n1 test_pattern 419\n[^]*400 jump 2/,
    "a switch leaves the replay playing",
  );
  assert.deepEqual(tab.faults, []);
});

test("a game played with keys, rewound and played on, is replayed from its download", async () => {
  const tab = await open(browser, "dino.html");
  const session = await browser.target().createCDPSession();
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: folder });
  await tab.click('[aria-label="seed[2]"]');
  for (const key of ["Space", "ArrowUp"]) {
    await tab.keyboard.press(key);
    await playFor(tab, 45);
  }
  await tab.keyboard.press("p");
  await says(tab, "#pause", /Play/);
  const pausedAt = await tab.evaluate(() => page.player.shown);
  for (const key of ["x", "n", "n"]) await tab.keyboard.press(key);
  await reach(tab, pausedAt + 2);
  await tab.keyboard.press("Backspace");
  await reach(tab, pausedAt - 58);
  await tab.keyboard.down("ArrowDown");
  await isDown(tab, "duck");
  await playFor(tab, 30);
  await tab.keyboard.press("p");
  await tab.waitForFunction(() => !page.needsDrawing);
  await tab.click("#save");
  const file = join(folder, "dino-recording.txt");
  for (let waits = 0; !existsSync(file) && waits < 1000; waits++) await sleep(20);
  const script = readFileSync(file, "utf8");
  assert.match(script, /seed 4\n[^]* jump [^]* duck /);
  assert.doesNotMatch(script, /xray/, "that was rewound over");
  const last = await shown(tab);
  assert.match(script, RegExp(`frames ${last + 1}\n`));
  dino(`sim --script dino-recording.txt --out replay --every ${last}`);
  await assertShows(tab, "replay", last);
  assert.deepEqual(tab.faults, []);
});

test("a script is loaded as people save it, and a bad one is refused by its line", async () => {
  const tab = await open(browser, "game.html", { address: "#frame=0" });
  const load = async (name, contents) => {
    writeFileSync(join(folder, name), contents);
    await (await tab.$("#picker")).uploadFile(join(folder, name));
  };
  for (const [line, complaint] of [
    ["9 <b>fly</b>", /line 2: there is no button `<b>fly<\/b>`; use one of jump/],
    ["set lives 3", /line 2: this page's circuit has another lives/],
    ["set preset easy", /line 2: this page's circuit has another start_speed/],
    ["seed 2048", /line 2: the seed cannot be `2048`; make it a whole number from 0 to 2047/],
    ["#DIV/0!,jump,3", /line 2: a spreadsheet has left/],
  ]) {
    await load("bad.txt", `1 jump\n${line}\n`);
    await says(tab, "#message", complaint);
  }
  // These are this page's own settings, in other words.
  const same = "set preset easy\nset start-speed 12.0\nset top_speed 13.001\nset gravity 0.6\n";
  await load("same.txt", Buffer.from(`${same}set lives 1\nset xray_block on\n\x1a`, "utf16le"));
  await says(tab, "#message", /Playing same.txt/);
  const saved = `\ufeffframe;button;held\n${GAME}`.replaceAll(" ", ";").replaceAll("\n", "\r\n");
  await load("saved.csv", Buffer.from(saved, "utf16le"));
  await says(tab, "#message", /Playing saved.csv/);
  await tab.evaluate(() => (location.hash = "#frame=120"));
  await assertShows(tab, "game", 120);
  assert.deepEqual(tab.faults, []);
});

test("the inspector shows live values in both languages, a waveform and the back page", async () => {
  const tab = await open(browser, "game.html", { address: "#frame=70" });
  assert.equal(await tab.$eval("#inspector", (it) => it.hidden), true);
  await tab.keyboard.press("i");
  for (const block of ["game", "elements", "dino", "physics"])
    await click(tab, "#tree button", block);
  const [header, ...rows] = readFileSync(join(folder, "game.csv"), "utf8").split("\n");
  const y = (frame) => rows[frame].split(",")[header.split(",").indexOf("dino_y")];
  assert.notEqual(y(71), y(72));
  await says(tab, "#listing", RegExp(`pub y${y(71)}: Out<`));
  await tab.click("#verilog");
  await says(tab, "#listing", RegExp(`output [^\\n]* y${y(71)}\\b`));

  await click(tab, ".name", "y");
  await says(tab, ".trace output", RegExp(`^${y(71)}$`));
  await tab.click("#to-change");
  await says(tab, "#place", /^frame 71, line 80\d/);
  // The dino moves by a pixel a clock.
  await says(tab, ".trace output", RegExp(`^${Number(y(71)) + Math.sign(y(72) - y(71))}$`));
  const inked = (id) =>
    tab.$eval(id, (it) => {
      const { data } = it.getContext("2d").getImageData(0, 0, it.width, it.height);
      const pixels = new Uint32Array(data.buffer);
      return pixels.filter((pixel) => pixel !== pixels[0]).length;
    });
  assert.ok((await inked(".trace canvas")) > 100);
  assert.equal(await inked("#back"), 0, "the page is cleared before the tick");
  const place = await text(tab, "#place");
  await tab.keyboard.press("c");
  await tab.waitForFunction(
    (old) => document.getElementById("place").textContent !== old,
    {},
    place,
  );
  await tab.$eval("#line", (line) => ((line.value = 810), line.oninput()));
  await says(tab, "#place", /line 810/);
  const halfPainted = await inked("#back");
  await tab.keyboard.press("n");
  await assertShows(tab, "game", 71);
  assert.ok(halfPainted > 0 && halfPainted < (await inked("#back")));
  assert.deepEqual(tab.faults, []);
});

test("a phone plays by touch and by gamepad, with sound, and pauses when it is hidden", async () => {
  const prepare = () => {
    window.pad = { buttons: [] };
    navigator.getGamepads = () => [null, window.pad];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (seconds) {
      window.loudest = Math.max(...this.buffer.getChannelData(0));
      start.call(this, seconds);
    };
  };
  const tab = await open(browser, "dino.html", { viewport: PHONE, prepare });
  assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= 390));
  await tab.tap("#screen");
  await tab.waitForFunction(() => page.player.course.toScript(page.description).includes("jump"));
  await playFor(tab, 50);
  await tab.tap('#buttons [aria-label="jump"]');
  await tab.waitForFunction(() => window.loudest > 0.1);
  await tab.evaluate(() => (window.pad.buttons[13] = { pressed: true }));
  await isDown(tab, "duck");
  await tab.evaluate(() => {
    const runFrame = page.runFrame.bind(page);
    page.runFrame = () => {
      for (const until = performance.now() + 40; performance.now() < until;);
      runFrame();
    };
  });
  await says(tab, "#speed", /runs the circuit at [1-4]?\d% of its real speed/);
  const other = await browser.newPage();
  await tab.waitForFunction(() => document.hidden && page.isPaused, { polling: 50 });
  await other.close();
  assert.deepEqual(tab.faults, []);
});

test("a design of one's own gets the same page", async () => {
  writeFileSync(join(folder, "rally.txt"), "frames 60\n3 up 20\n40 reset\n");
  pong("web --script rally.txt");
  pong("sim --script rally.txt --out rally");
  const tab = await open(browser, "pong.html", { address: "#frame=0" });
  await assertPlays(tab, "rally", 60);
  assert.deepEqual(tab.faults, []);
});

test(
  "full: Firefox shows the same frames, and takes a key",
  { skip: !process.env.DINO_FULL },
  async (t) => {
    const other = await firefox();
    t.after(() => other.close());
    const tab = await open(other, "game.html", { address: "#frame=200" });
    await assertShows(tab, "game", 200);
    await tab.keyboard.down("ArrowDown");
    await isDown(tab, "duck");
    assert.deepEqual(tab.faults, []);
  },
);
