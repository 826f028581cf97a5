// The page plays as the simulator does. `node --test` runs this, after `npm ci`.
import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  assertShows,
  countDifferences,
  dino,
  example,
  folder,
  frameFile,
  isDown,
  phone,
  playFor,
  press,
  reach,
  read,
  rowsOf,
  saved,
  says,
  settle,
  shown,
  text,
  useChromium,
  write,
} from "./support.js";

/** It starts, jumps, ducks, sees the night, crashes, starts again, changes outfit and is reset. */
const GAME = `seed 5
frames 420
set start_speed 12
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
const open = useChromium();

before(() => {
  write("game.txt", GAME);
  dino("web");
  dino("web --script game.txt --out game.html");
  dino("sim --script game.txt --out game --log game.csv");
});

/** Runs on from frame 0, which the tab shows. */
async function assertPlays(tab, directory, frames) {
  const pngs = Array.from({ length: frames - 1 }, (_, index) => frameFile(directory, index + 1));
  await tab.evaluate(`window.countDifferences = ${countDifferences}`);
  const counts = await tab.evaluate(async (pngs) => {
    const counts = [];
    for (const png of pngs) {
      page.player.runFrame();
      counts.push(await window.countDifferences(png));
    }
    return counts;
  }, pngs);
  assert.deepEqual(counts, Array(frames - 1).fill(0));
  assert.ok(new Set(pngs).size > frames / 3, "the frames differ from each other");
}

test("every pixel of a whole game is the native engine's", async () => {
  assert.match(read("game.csv"), /waiting[^]*running[^]*crashed[^]*running[^]*waiting/);
  assert.ok(statSync(join(folder, "game.html")).size < 1e6);
  const tab = await open("game.html", "#frame=0");
  await assertShows(tab, "game", 0);
  await assertPlays(tab, "game", 420);
});

test("the address and the timeline go to any frame, and the board shows its score", async () => {
  const scores = rowsOf("game.csv").map(({ score }) => Number(score));
  const frame = scores.findIndex((score, at) => at > 165 && score !== scores[at + 1]);
  const tab = await open("game.html", `#frame=${frame}`);
  await assertShows(tab, "game", frame);
  assert.equal(await text(tab, "#pause"), "Play");
  const digits = await tab.$$eval(".digit", (all) => all.map((it) => it.ariaLabel).join(""));
  assert.equal(Number(digits), scores[frame]);
  assert.equal(await tab.$eval('[aria-label="xray"]', (it) => it.ariaChecked), "true");
  await tab.keyboard.press("Backspace");
  await assertShows(tab, "game", frame - 60);
  await tab.focus("#timeline");
  await tab.keyboard.press("ArrowLeft");
  await assertShows(tab, "game", frame - 61);
  await tab.keyboard.press("End");
  await assertShows(tab, "game", 419);
  await tab.keyboard.press("Home");
  await assertShows(tab, "game", 0);
  await tab.keyboard.press("p");
  await tab.keyboard.press("t");
  await playFor(tab, 5);
  assert.match(
    await saved(tab),
    / test_pattern [^]*400 jump 2/,
    "a switch leaves the replay playing",
  );
});

test("a game played with keys, rewound and played on, is replayed from its download", async () => {
  const tab = await open("dino.html");
  const session = await tab.browser().target().createCDPSession();
  await session.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: folder });
  await tab.click('[aria-label="seed[2]"]');
  await tab.waitForSelector('[aria-label="seed[2]"][aria-checked="true"]');
  for (const key of ["Space", "ArrowUp"]) {
    await tab.keyboard.press(key);
    await playFor(tab, 45);
  }
  await press(tab, "p");
  const pausedAt = await shown(tab);
  await press(tab, "x", "n", "n");
  await reach(tab, pausedAt + 2);
  await tab.keyboard.press("Backspace");
  await reach(tab, pausedAt - 58);
  await tab.keyboard.down("ArrowDown");
  await isDown(tab, "duck");
  await playFor(tab, 30);
  await press(tab, "p");
  await tab.click("#save");
  const file = join(folder, "dino-recording.txt");
  for (let waits = 0; !existsSync(file) && waits < 1000; waits++) await sleep(20);
  const [script, last] = [read("dino-recording.txt"), await shown(tab)];
  assert.match(script, /seed 4\n[^]* jump [^]* duck /);
  assert.doesNotMatch(script, /xray/, "that was rewound over");
  assert.match(script, RegExp(`frames ${last + 1}\n`));
  dino(`sim --script dino-recording.txt --out replay --every ${last}`);
  await assertShows(tab, "replay", last);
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
  const tab = await open("dino.html", "", { viewport: phone(390, 720), prepare });
  await tab.tap("#screen");
  await playFor(tab, 50);
  assert.match(await saved(tab), / jump /);
  await tab.tap('#buttons [aria-label="jump"]');
  await tab.waitForFunction(() => window.loudest > 0.1);
  await tab.evaluate(() => (window.pad.buttons[13] = { pressed: true }));
  await isDown(tab, "duck");
  await tab.evaluate(() => (window.pad.buttons = Object.assign([], { 9: { pressed: true } })));
  await says(tab, "#pause", /Play/);
  await settle(tab);
  await tab.tap("#pause");
  await says(tab, "#pause", /Pause/);
  const other = await tab.browser().newPage();
  await tab.waitForFunction(() => document.hidden && page.transport.isPaused, { polling: 50 });
  await other.close();
});

test("it plays from a host that forbids gamepads", async (t) => {
  const server = createServer((_, response) => {
    response.writeHead(200, { "Content-Type": "text/html", "Permissions-Policy": "gamepad=()" });
    response.end(read("game.html"));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  t.after(() => server.close());
  const [tab, address] = [await open("game.html"), `http://127.0.0.1:${server.address().port}/`];
  await tab.goto(address);
  await assert.rejects(tab.evaluate(() => navigator.getGamepads()));
  await tab.waitForFunction(() => page.screen.dataset.frame > 10);
  assert.deepEqual(tab.faults.splice(0), [address]);
});

test("a design of one's own gets the same page", async () => {
  write("rally.txt", "frames 60\n3 up 20\n40 reset\n");
  example("pong", "web --script rally.txt");
  example("pong", "sim --script rally.txt --out rally");
  await assertPlays(await open("pong.html", "#frame=0"), "rally", 60);
});
