// Stepping, the waveform, the painter's slider, the keyboard and links.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import {
  PHYSICS,
  assertShows,
  click,
  countDifferences,
  dino,
  folder,
  goTo,
  makeReplay,
  playFor,
  press,
  reach,
  rowsOf,
  saved,
  says,
  settle,
  shown,
  text,
  useChromium,
} from "./support.js";
import { readWave } from "./waves.js";

const open = useChromium();

before(() => {
  makeReplay();
  dino(`sim --script replay.txt --frames 120 --out frames --watch ${PHYSICS} --log replay.csv`);
});

const moment = (tab) => tab.evaluate(() => page.player.moment);
const traceValue = (tab, path) => text(tab, `.trace [data-signal="${path}"]`);

/** Notes what is written on each canvas, since it was last cleared. */
function recordWords() {
  const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillRect = function (...box) {
    this.canvas.words = [];
    fillRect.apply(this, box);
  };
  CanvasRenderingContext2D.prototype.fillText = function (word, ...place) {
    this.canvas.words.push(word);
    fillText.call(this, word, ...place);
  };
}

test("Next change finds each change of a waveform, whichever clock was last stepped", async () => {
  const [run, last] = [`${PHYSICS}.run`, "--frames 12 --no-images --wave-frames 11..12"];
  dino(`sim --script replay.txt ${last} --wave two.vcd --wave-signals red,${run}`);
  const wave = readWave("two.vcd");
  const tab = await open("replay.html", "#frame=11");
  const { originPs, framePs } = await tab.evaluate(() => page.description.times);
  for (const [path, clock] of [
    ["red", "game_clock"],
    [run, "pixel_clock"],
  ]) {
    await goTo(tab, `#frame=11&signal=${path}&clock=${clock}`);
    const changes = wave.get(path).slice(1, 9);
    assert.ok(changes.length >= 2);
    for (const [timePs, value] of changes) {
      await click(tab, "#to-change");
      assert.equal(await traceValue(tab, path), String(value));
      assert.deepEqual(await moment(tab), {
        frame: 11,
        offsetPs: timePs + 1 - originPs - 11 * framePs,
      });
    }
  }
});

test("the picture, the label and the waveform keep together from change to change", async () => {
  const velocity = `${PHYSICS}.velocity`;
  const [tab, rows] = [
    await open("replay.html", `#frame=11&signal=${velocity}`),
    rowsOf("replay.csv"),
  ];
  await settle(tab);
  for (let frame = 11; frame < 18; frame++) {
    await click(tab, "#to-change");
    assert.match(await text(tab, "#place"), RegExp(`^frame ${frame}, line (799|800),`));
    assert.equal(await traceValue(tab, velocity), rows[frame + 1][velocity]);
  }
  await assertShows(tab, "frames", 17);

  await goTo(tab, `#frame=697&signal=${PHYSICS}.was_duck_held`);
  await click(tab, "#to-change");
  assert.match(await text(tab, "#message"), /None of these changes up to the end of frame 699/);
  assert.equal(await text(tab, "#place"), "frame 697");
});

test("clocks count one by one, and B goes to the frame's start", async () => {
  const tab = await open("replay.html", "#frame=20&block=game");
  await settle(tab);
  await click(tab, "#clocks button:last-child");
  for (let clock = 1; clock < 6; clock++) {
    assert.equal(await text(tab, "#place"), `frame 20, line 0, clock ${clock}`);
    await press(tab, "c");
  }
  await tab.focus("#line");
  await press(tab, "ArrowRight");
  assert.equal(await text(tab, "#place"), "frame 20, line 1, clock 0");
  await press(tab, "b");
  assert.equal(await text(tab, "#place"), "frame 20");
  await press(tab, "b");
  await assertShows(tab, "frames", 19);
});

test("the waveform has its history after going back, zooms, and has a cursor", async () => {
  const [y, rows] = [`${PHYSICS}.y`, rowsOf("replay.csv")];
  const tab = await open("replay.html", "#frame=300", { prepare: recordWords });
  await reach(tab, 300);
  await goTo(tab, `#frame=80&signal=${y}`);
  const wordsOn = (selector) => tab.$eval(selector, (canvas) => canvas.words);
  assert.deepEqual(
    (await wordsOn("#scale")).filter((it) => it % 20 === 0),
    ["0", "20", "40", "60", "80"],
  );
  const isInkedAtLeft = (canvas) =>
    canvas.getContext("2d").getImageData(1, 0, 1, canvas.height).data.some(Boolean);
  assert.ok(await tab.$eval(".trace canvas", isInkedAtLeft));
  for (let zooms = 0; zooms < 3; zooms++) await click(tab, "#zoom-in");
  const frames = await wordsOn("#scale");
  assert.ok(frames.length === 12 && frames[0] < 79 && frames.at(-1) > 80, String(frames));
  const heights = frames.map((frame) => rows[frame][y]);
  assert.deepEqual(
    await wordsOn(".trace canvas"),
    heights.filter((it, at) => it !== heights[at - 1]),
  );

  const box = await (await tab.$(".trace canvas")).boundingBox();
  await tab.mouse.click(box.x + (2.5 * box.width) / 12, box.y + 10);
  await assertShows(tab, "frames", Number(frames[2]));
  assert.equal(await traceValue(tab, y), heights[2]);
  await press(tab, "ArrowLeft");
  await assertShows(tab, "frames", Number(frames[1]));
  assert.deepEqual(await wordsOn("#scale"), frames);
});

test("states can be read, traces told apart, and a seventh seen", async () => {
  const tab = await open("replay.html", `#frame=15&block=${PHYSICS}`, { prepare: recordWords });
  await settle(tab);
  await click(tab, `#listing [data-signal="${PHYSICS}.step"]`);
  await click(tab, "#to-change");
  const states = await tab.$eval(".trace canvas", (canvas) => canvas.words);
  assert.deepEqual(states, ["Decide", "Gather", "Sink", "Rise"]);

  const queues = ["clouds", "obstacles"].map((it) => `game.elements.${it}.queue.count`);
  const paths = [...queues, "red", "green", "blue", "de", "hsync"];
  await goTo(tab, `#frame=15&${paths.map((path) => `signal=${path}`).join("&")}`);
  const rows = await tab.$$eval(".trace", (all) =>
    all.map((row) => {
      const { x, bottom } = row.querySelector("canvas").getBoundingClientRect();
      return (
        row.contains(document.elementFromPoint(x + 5, bottom - 2)) && row.firstChild.textContent
      );
    }),
  );
  assert.deepEqual(rows, ["clouds.queue.count", "obstacles.queue.count", ...paths.slice(2)]);
});

for (const flags of ["--scale 1", "--scale 2", "--mode 640x480"]) {
  test(`the painter's work fills its slider, with ${flags}`, async () => {
    dino(`web --script replay.txt ${flags} --out paint.html`);
    dino(
      `sim --script replay.txt ${flags} --no-images --frames 202 --dump back=whole.png --dump-line 150`,
    );
    const whole = readFileSync(join(folder, "whole.png"), "base64");
    const tab = await open("paint.html", "#frame=200&block=video");
    await reach(tab, 200);
    await tab.focus("#painting");
    const missing = [];
    for (let tenth = 0; tenth <= 10; tenth++) {
      await press(tab, ...(tenth === 0 ? ["ArrowRight", "Home"] : ["PageUp"]));
      assert.equal(await tab.$eval("#painting", (slider) => slider.valueAsNumber), 100 * tenth);
      missing.push(await tab.evaluate(countDifferences, whole, "back"));
    }
    assert.equal(missing[10], 0);
    assert.ok(
      missing[9] > 0 && missing[2] < missing[0] && new Set(missing).size >= 9,
      String(missing),
    );
  });
}

test("the inspector is worked by keyboard", async () => {
  const tab = await open("replay.html", "#frame=15");
  const focused = () => tab.evaluate(() => document.activeElement.textContent);
  const isOpen = () => tab.evaluate(() => document.activeElement.ariaExpanded);
  await press(tab, "i");
  assert.equal(await focused(), "dino");
  while ((await focused()) !== "game") await press(tab, "ArrowDown");
  await press(tab, "Enter");
  assert.deepEqual([await text(tab, "#path"), await isOpen()], ["game", "true"]);
  await press(tab, "Enter");
  assert.equal(await isOpen(), "false");
  await press(tab, "ArrowRight", "ArrowDown", "Enter", "Tab");
  assert.deepEqual([await text(tab, "#path"), await focused()], ["game.director", "Rust"]);
  await press(tab, "Escape");
  assert.equal(await tab.evaluate(() => document.activeElement.id), "screen");
});

test("a link brings another tab to the same moment of the same game", async () => {
  const tab = await open("replay.html", `#frame=15&block=${PHYSICS}`);
  await click(tab, "#link");
  assert.equal(new URL(tab.url()).hash, `#frame=15&block=${PHYSICS}`);

  await tab.click('#buttons [aria-label="duck"]');
  await playFor(tab, 2);
  await click(tab, "#pause");
  for (const selector of ["#verilog", `[data-signal="${PHYSICS}.y_next"]`, "#to-change", "#link"]) {
    await click(tab, selector);
  }
  const parts = ["#place", "#listing", "#traces", "#unit"];
  const seen = async (tab) => [
    await saved(tab),
    ...(await Promise.all(parts.map((it) => text(tab, it)))),
  ];
  const expected = await seen(tab);
  assert.match(expected[0], /16 duck/);
  const other = await open("replay.html", new URL(tab.url()).hash);
  await settle(other);
  assert.deepEqual(await seen(other), expected);
});

test("a wrong address says why, and a far one can be stopped", async () => {
  const tab = await open("replay.html", "?frame=300");
  await says(tab, "#message", /write `#` in place of its `\?`/);
  await press(tab, "p");
  for (const [address, cause] of [
    ...["abc", "-5", "30.5", "12345678"].map((it) => [
      `#frame=${it}`,
      `the frame cannot be \`${it}\``,
    ]),
    ["#Frame=300", "`Frame` means nothing here; use frame,"],
    ["#frame=3&block=<b>game</b>", "the block cannot be `<b>game</b>`"],
    ["#signal=game.nothing", "there is no signal `game.nothing`"],
    ["#script=3+fly", "line 1: there is no button `fly`"],
  ]) {
    await goTo(tab, address);
    assert.ok((await text(tab, "#message")).includes(cause), address);
  }
  for (const [key, label] of [
    ["Escape", "Play"],
    ["p", "Pause"],
  ]) {
    await tab.evaluate((key) => (location.hash = `#frame=999999${key.length}`), key);
    await says(tab, "#progress", /Going to frame 999999\d. Escape or Play stops here/);
    await playFor(tab, 1);
    await tab.keyboard.press(key);
    await says(tab, "#pause", RegExp(label));
    assert.ok(!(await tab.evaluate(() => page.transport.isOnJourney)) && (await shown(tab)) < 1e5);
  }
});
