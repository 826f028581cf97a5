// Phones held either way, and small laptops.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import {
  LAPTOP,
  PHYSICS,
  REPLAY,
  goTo,
  load,
  makeReplay,
  phone,
  reach,
  saved,
  says,
  settle,
  shown,
  useChromium,
} from "./support.js";

const PHONES = [phone(390, 720), phone(360, 560), phone(844, 390), phone(667, 331)];
const IN_PLAY = "#pause, #buttons button";
const open = useChromium();

before(makeReplay);

function boxesOf(tab, selector) {
  return tab.$$eval(selector, (all) =>
    all.map((it) => ({ name: it.id || it.ariaLabel, ...it.getBoundingClientRect().toJSON() })),
  );
}

async function assertInView(tab, selector) {
  const { width, height } = tab.viewport();
  const isOut = (it) =>
    it.width === 0 || it.left < 0 || it.top < 0 || it.right > width || it.bottom > height;
  assert.deepEqual((await boxesOf(tab, selector)).filter(isOut), []);
  assert.ok((await tab.evaluate(() => document.documentElement.scrollWidth)) <= width);
}

async function assertAtLeast(tab, selector, pixels, sides = ["width", "height"]) {
  const boxes = await boxesOf(tab, selector);
  assert.deepEqual(
    boxes.filter((box) => sides.some((side) => box[side] < pixels)),
    [],
  );
  assert.ok(boxes.length > 0);
}

for (const viewport of [...PHONES, { width: 1366, height: 657 }, LAPTOP]) {
  test(`at ${viewport.width}×${viewport.height}, all that is needed is in view and stays put`, async () => {
    const tab = await open("replay.html", "#frame=15", { viewport });
    const fixed = `#screen, #timeline, ${IN_PLAY}`;
    const boxes = await boxesOf(tab, fixed);
    await load(tab, "bad.txt", "set livs 3");
    await assertInView(tab, `${fixed}, #message, #undo`);
    await assertAtLeast(tab, viewport.hasTouch ? `${IN_PLAY}, #switches button` : IN_PLAY, 44);
    await goTo(tab, "#frame=120&ps=16000000000");
    assert.deepEqual(await boxesOf(tab, fixed), boxes);

    await goTo(tab, `#frame=15&block=${PHYSICS}&signal=${PHYSICS}.step`);
    await assertInView(tab, `${fixed}, #steps button, #listing`);
    await assertAtLeast(tab, "#listing", 150);
    await assertAtLeast(tab, IN_PLAY, 44);
    if (viewport.hasTouch) {
      await assertAtLeast(tab, ".mention button", 32, ["height"]);
      await tab.tap('#panes [value="waveform"]');
      await settle(tab);
    }
    await assertInView(tab, "#steps button, #to-change, .trace canvas");
  });
}

test("on a slow phone the warning moves nothing, and the timeline lands where it is dragged", async () => {
  const tab = await open("replay.html", "", { viewport: PHONES[0] });
  const boxes = await boxesOf(tab, `#timeline, ${IN_PLAY}`);
  await tab.evaluate(() => {
    const runFrame = page.player.runFrame.bind(page.player);
    page.player.runFrame = () => {
      for (const until = performance.now() + 40; performance.now() < until;);
      runFrame();
    };
  });
  await says(tab, "#progress", /runs the circuit at [1-4]?\d% of its real speed/);
  assert.deepEqual(await boxesOf(tab, `#timeline, ${IN_PLAY}`), boxes);
  const { left, width, top } = boxes.find(({ name }) => name === "timeline");
  await tab.mouse.move(left + 0.9 * width, top + 13);
  await tab.mouse.down();
  await says(tab, "#progress", /Going to frame/);
  await tab.mouse.move(left + width / 2, top + 13, { steps: 3 });
  await tab.mouse.up();
  await tab.evaluate(() => delete page.player.runFrame);
  await settle(tab);
  assert.ok(Math.abs((await shown(tab)) - 350) < 5);
});

test("a swipe over the screen scrolls, and a tap plays", async () => {
  const tab = await open("replay.html", "#frame=100", { viewport: PHONES[2] });
  await reach(tab, 100);
  await tab.touchscreen.touchStart(200, 300);
  for (const y of [270, 230, 190, 190]) await tab.touchscreen.touchMove(200, y);
  await tab.touchscreen.touchEnd();
  await tab.waitForFunction(() => scrollY > 50);
  assert.equal(await saved(tab), REPLAY);
  const other = await open("replay.html", "#frame=100", { viewport: PHONES[2] });
  await reach(other, 100);
  await other.tap("#screen");
  await other.waitForFunction(() => page.screen.dataset.frame > 101);
  assert.match(await saved(other), /101 jump 1\n$/);
});
