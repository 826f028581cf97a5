// No game is lost: by looking, by a stray press, or by a reload.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import {
  PHYSICS,
  REPLAY,
  assertShows,
  click,
  dino,
  goTo,
  load,
  makeReplay,
  playFor,
  press,
  reach,
  saved,
  says,
  settle,
  shown,
  text,
  useChromium,
  write,
} from "./support.js";

const open = useChromium();

before(() => {
  makeReplay();
  dino("sim --script replay.txt --frames 301 --every 100 --out frames");
});

test("looking never plays", async () => {
  const tab = await open("replay.html", `#frame=100&block=${PHYSICS}`);
  await reach(tab, 100);
  await tab.focus("#screen");
  const scrolled = () => tab.$eval("#listing", (listing) => listing.scrollTop);
  const top = await scrolled();
  await tab.click("#listing");
  await press(tab, "ArrowDown");
  await tab.waitForFunction((top) => document.getElementById("listing").scrollTop > top, {}, top);
  for (const selector of ["#path", "#verilog", "#next", "#previous", "#waveform h2"]) {
    await click(tab, selector);
    await press(tab, "ArrowDown", "ArrowUp", "a", "r");
  }
  await tab.click("#screen", { button: "right" });
  await settle(tab);
  assert.deepEqual([await saved(tab), await text(tab, "#place")], [REPLAY, "frame 100"]);
});

test("a press on the way to a frame acts there, and can be undone", async () => {
  const tab = await open("replay.html", "#frame=300");
  await reach(tab, 300);
  // Both come before the page can move at all.
  await tab.evaluate(() => {
    for (const [type, key] of [
      ["keydown", "Backspace"],
      ["keydown", " "],
      ["keyup", " "],
    ]) {
      page.screen.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true }));
    }
  });
  await tab.waitForFunction(
    () => page.player.course.length > 245 && page.player.course.length < 700,
  );
  assert.match(await saved(tab), /60 jump 20\n120 autopilot \d+\n241 jump 1\n$/);
  await press(tab, "u");
  assert.deepEqual([await saved(tab), await text(tab, "#place")], [REPLAY, "frame 240"]);
  await click(tab, "#redo");
  assert.match(await saved(tab), /241 jump 1/);
  await click(tab, "#undo");
  await goTo(tab, "#frame=300");
  await assertShows(tab, "frames", 300);

  await tab.evaluate(() => (location.hash = "#frame=1500"));
  await says(tab, "#progress", /Going to frame 1500/);
  await tab.click("#screen");
  await tab.waitForFunction(() => page.screen.dataset.frame > 1502);
  assert.match(await saved(tab), /120 autopilot \d+\n1501 jump 1\n$/);
});

test("new seeds and a loaded script can be undone", async () => {
  const tab = await open("replay.html", "#frame=200");
  await reach(tab, 200);
  for (const bit of [3, 4]) {
    await tab.click(`[aria-label="seed[${bit}]"]`);
    await tab.waitForSelector(`[aria-label="seed[${bit}]"][aria-checked="true"]`);
  }
  assert.match(await saved(tab), /seed 31\n/);
  await load(tab, "other.txt", "5 duck");
  for (let undos = 0; undos < 3; undos++) await click(tab, "#undo");
  assert.equal(await saved(tab), REPLAY);
  await assertShows(tab, "frames", 200);
});

test("a reload brings the game back, and a new visit starts afresh", async () => {
  const tab = await open("replay.html", "#frame=30");
  await reach(tab, 30);
  await tab.keyboard.press("ArrowDown");
  await playFor(tab, 40);
  await press(tab, "p", "b", "b");
  const [script, frame] = [await saved(tab), await shown(tab)];
  assert.match(script, /31 duck/);
  await tab.reload();
  await reach(tab, frame);
  assert.deepEqual([await saved(tab), await text(tab, "#pause")], [script, "Play"]);
  const address = tab.url();
  await tab.goto("about:blank");
  await tab.goto(address);
  await reach(tab, 30);
  assert.equal(await saved(tab), REPLAY);
});

test("a paused moment is seen under the X-ray, and then without", async () => {
  write("xray.txt", `${REPLAY}299 xray 401\n`);
  dino("sim --script xray.txt --frames 301 --start-frame 300 --out xray");
  const tab = await open("replay.html", "#frame=300");
  await reach(tab, 300);
  await press(tab, "x");
  await assertShows(tab, "xray", 300);
  await assert.rejects(assertShows(tab, "frames", 300));
  await press(tab, "x");
  await assertShows(tab, "frames", 300);
  assert.equal(await saved(tab), REPLAY);
});
