// The page in Firefox and in WebKit. WebKit needs a display, so `.ci/full` runs this in `xvfb-run`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createServer } from "node:net";
import { before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import {
  PHYSICS,
  addressOf,
  assertShows,
  countDifferences,
  dino,
  frameFile,
  isDown,
  makeReplay,
  onPath,
  open,
  text,
} from "./support.js";

const ADDRESS = `#frame=15&block=${PHYSICS}&signal=${PHYSICS}.y`;
const HEIGHT = `#listing [data-signal="${PHYSICS}.y"]`;
/** WebDriver's codes for two keys. */
const [ESCAPE, DOWN] = ["\ue00c", "\ue015"];

before(() => {
  makeReplay();
  dino("sim --script replay.txt --frames 16 --start-frame 15 --out frames");
});

test("Firefox draws the same frame and values, and takes a key", async (t) => {
  const executablePath = onPath(["firefox-esr", "firefox"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  t.after(() => browser.close());
  const tab = await open(browser, "replay.html", { address: ADDRESS });
  await assertShows(tab, "frames", 15);
  assert.equal(await text(tab, HEIGHT), "46");
  await tab.keyboard.press("Escape");
  await tab.keyboard.down("ArrowDown");
  await isDown(tab, "duck");
  assert.deepEqual(tab.faults, []);
});

async function freePort() {
  const server = createServer();
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const { port } = server.address();
  await new Promise((done) => server.close(done));
  return port;
}

/** Tries for half a minute, until `attempt` gives something. */
async function eventually(attempt) {
  for (let tries = 0; tries < 300; tries++) {
    const outcome = await attempt().catch(() => {});
    if (outcome) return outcome;
    await sleep(100);
  }
  return assert.ok(await attempt(), String(attempt));
}

test("WebKit does too", async (t) => {
  const port = await freePort();
  const driver = spawn(onPath(["WebKitWebDriver"]), [`--port=${port}`], { stdio: "ignore" });
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, value?.message);
    return value;
  };
  let session;
  t.after(async () => {
    await send(session, undefined, "DELETE").catch(() => {});
    driver.kill();
  });
  await eventually(() => send("status"));
  session = `session/${(await send("session", { capabilities: {} })).sessionId}`;
  const run = (code, ...args) =>
    send(`${session}/execute/sync`, { script: `return (${code})(...arguments)`, args });
  const textOf = (selector) => run((it) => document.querySelector(it).textContent, selector);
  const has = (selector) => run((it) => document.querySelector(it) !== null, selector);

  await send(`${session}/url`, { url: addressOf("replay.html") + ADDRESS });
  await eventually(() => has('#screen[data-frame="15"]'));
  assert.equal(await run(countDifferences, frameFile("frames", 15), "screen"), 0);
  assert.equal(await textOf(HEIGHT), "46");
  const actions = [
    ["keyDown", ESCAPE],
    ["keyUp", ESCAPE],
    ["keyDown", DOWN],
  ].map(([type, value]) => ({ type, value }));
  await send(`${session}/actions`, { actions: [{ type: "key", id: "keyboard", actions }] });
  await eventually(() => has('#buttons [aria-label="duck"].on'));
});
