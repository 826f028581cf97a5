// The page and `dino sim` read a script alike. `scripts.json` has the cases.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";
import {
  click,
  dino,
  load,
  read,
  saved,
  says,
  settle,
  shown,
  text,
  useChromium,
  write,
} from "./support.js";

const CASES = JSON.parse(readFileSync(new URL("scripts.json", import.meta.url), "utf8"));
const open = useChromium();

before(() => dino("web"));

/** What `sim` puts on the inputs, and what comes of that. */
function logOf(file) {
  dino(`sim --script ${file} --no-images --watch seed,jump,duck,outfit,test_pattern --log log.csv`);
  return read("log.csv");
}

test("both give each good script one meaning", async () => {
  const tab = await open("dino.html");
  for (const [group, { means, scripts }] of CASES.good.entries()) {
    write("plain.txt", means);
    const log = logOf("plain.txt");
    for (const [index, script] of scripts.entries()) {
      const file = `good-${group}-${index}.txt`;
      await load(tab, file, Buffer.from(script.text ?? script, script.encoding));
      assert.equal(await text(tab, "#message"), `Playing ${file}.`);
      assert.equal(await saved(tab), means, file);
      assert.equal(logOf(file), log, file);
    }
  }
});

test("both refuse each bad one, at the same line and for the same cause", async () => {
  const tab = await open("dino.html");
  for (const [index, [script, line, cause]] of CASES.bad.entries()) {
    const file = `bad-${index}.txt`;
    await load(tab, file, script);
    const message = await text(tab, "#message");
    assert.ok(message.startsWith(`${file}: ${line ? `line ${line}: ` : ""}${cause}`), message);
    assert.throws(
      () => logOf(file),
      ({ status, stderr }) =>
        status === 2 && stderr.includes(`${file}${line ? `:${line}` : ""}: ${cause}`),
    );
  }
});

test("a script for other settings is refused, even if it names none", async () => {
  dino("web --preset easy --out easy.html");
  const usual = await open("dino.html");
  const savedOnUsual = await saved(usual);
  await load(usual, "lives.txt", "1 jump\nset lives 3");
  assert.match(await text(usual, "#message"), /line 2: lives cannot be `3`; this page has 1/);
  await load(usual, "preset.txt", "set preset easy");
  assert.match(await text(usual, "#message"), /this script is for start_speed/);

  const easy = await open("easy.html");
  await load(easy, "usual.txt", savedOnUsual);
  assert.match(await text(easy, "#message"), /this script is for start_speed 6, and this page has/);
  await load(easy, "own.txt", await saved(easy));
  assert.match(await text(easy, "#message"), /^Playing/);
  await load(easy, "preset.txt", "set preset easy\nset outfit none");
  assert.match(await text(easy, "#message"), /^Playing/);
});

test("a script stops at its end, an empty one is refused, and old messages go", async () => {
  const tab = await open("dino.html");
  await load(tab, "short.txt", "frames 20\n5 jump");
  await says(tab, "#message", /The script ends here/);
  await settle(tab);
  assert.deepEqual([await shown(tab), await text(tab, "#pause")], [19, "Play"]);
  await load(tab, "empty.txt", "");
  assert.match(await text(tab, "#message"), /presses nothing; write one press a line/);
  await click(tab, "#next");
  assert.deepEqual([await shown(tab), await text(tab, "#message")], [20, ""]);
});
