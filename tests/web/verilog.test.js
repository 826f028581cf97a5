// The page of a design in Verilog.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import {
  assertShows,
  dino,
  folder,
  goTo,
  playFor,
  press,
  rowsOf,
  settle,
  shown,
  text,
  useChromium,
  write,
} from "./support.js";

const open = useChromium();
const PONG = fileURLToPath(new URL("../../examples/pong-verilog", import.meta.url));

test("the Verilog Pong plays, rewinds, and shows its values in its own source", async () => {
  cpSync(PONG, join(folder, "pong"), { recursive: true });
  write("game.txt", "frames 40\n3 down 10\n");
  dino("web --verilog pong --script game.txt --out pong.html");
  dino("sim --verilog pong --script game.txt --out frames --watch paddle_y,beam.y --log pong.csv");
  const tab = await open("pong.html", "#frame=30&block=");
  const valueOf = (path) => text(tab, `#listing [data-signal="${path}"]`);
  // The paddle starts at 208, and moves 4 after each frame of a press.
  for (const [frame, paddle] of [
    [30, "248"],
    [7, "224"],
  ]) {
    await goTo(tab, `#frame=${frame}&block=`);
    await assertShows(tab, "frames", frame);
    assert.equal(await valueOf("paddle_y"), paddle);
  }
  assert.match(await text(tab, "#listing"), /Everything moves once a frame/);
  await goTo(tab, "#frame=7&block=beam");
  assert.equal(await valueOf("beam.y"), rowsOf("pong.csv")[7]["beam.y"]);

  await goTo(tab, "#frame=7&block=");
  await tab.evaluate(() => document.activeElement.blur());
  await press(tab, "p");
  await tab.keyboard.down("ArrowUp");
  await playFor(tab, 70);
  await press(tab, "p");
  assert.ok((await shown(tab)) > 70);
  assert.equal(await valueOf("paddle_y"), "0");
});

test("dots finer than a pixel are mixed as dino sim mixes them", async () => {
  mkdirSync(join(folder, "dots"));
  cpSync(join(PONG, "beam.v"), join(folder, "dots/beam.v"));
  write(
    "dots/top.v",
    `module top (input pixel_clock, output hsync, vsync, red, green, blue);
    reg [1:0] phase = 0; wire [9:0] x, y; always @(posedge pixel_clock) phase <= phase + 1;
    beam beam (phase[1], 1'b0, x, y, hsync, vsync);
    assign {red, green, blue} = x < 640 && y < 480 ? {phase == 0, phase[0] & x[5], y[4] ^ x[2]} : 0;
    endmodule`,
  );
  dino("web --verilog dots --out dots.html");
  dino("sim --verilog dots --frames 3 --out dotted");
  const tab = await open("dots.html", "#frame=2");
  await settle(tab);
  await assertShows(tab, "dotted", 2);
});
