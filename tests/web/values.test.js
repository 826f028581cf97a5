// Every value in the inspector is its own name's, at the moment that is shown.
import assert from "node:assert/strict";
import { before, test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import {
  PHYSICS,
  click,
  dino,
  example,
  goTo,
  makeReplay,
  read,
  rowsOf,
  settle,
  text,
  tool,
  useChromium,
  write,
} from "./support.js";
import { readWave, valuesAt } from "./waves.js";

const open = useChromium();

before(() => {
  makeReplay();
  dino("generate --out dino");
  example("names", "web");
  example("names", "generate --out names");
});

/** Every value of every block in both languages, and each listing as text with `[values]`. */
function readInspector(tab) {
  return tab.evaluate(() => {
    const [values, listings] = [[], {}];
    for (const entry of document.querySelectorAll("#tree button")) {
      for (const language of ["rust", "verilog"]) {
        entry.click();
        document.getElementById(language).click();
        page.inspector.show();
        document.querySelectorAll(".folded").forEach((button) => button.click());
        page.inspector.show();
        const listing = document.getElementById("listing").cloneNode(true);
        for (const value of listing.querySelectorAll(".value")) {
          const [path, name] = [value.dataset.signal, value.previousSibling?.textContent];
          values.push({ language, name, path, text: value.textContent });
          const isPart = value.parentNode.matches(".part");
          (isPart ? value.parentNode : value).replaceWith(`[${value.textContent}]`);
        }
        listings[`${document.getElementById("path").textContent} ${language}`] =
          listing.textContent;
      }
    }
    return { values, listings, signals: page.description.signals };
  });
}

/** The bits of a number, or of a state by its name. */
function bitsOf({ width, states }, value) {
  const state = Object.entries(states ?? {}).find(([, name]) => name === value);
  return BigInt.asUintN(width, BigInt(state?.[0] ?? value));
}

/** What Icarus makes of the Verilog in a known state: its other wires, and then its registers after
 * an edge of each clock. */
function askIcarus({ directory, top, clocks }, known, wires, registers) {
  const lines = [
    `module ask; reg clock = 0; ${top} it (${clocks.map((it) => `.${it}(clock)`)});`,
    "initial begin #1;",
    ...[...known].map(([path, bits]) => `force it.${path} = 64'd${bits};`),
    "#1;",
    ...wires.map((path) => `$display("%0d", it.${path});`),
    // A register keeps what it was forced to, until the edge.
    ...registers.map((path) => `release it.${path};`),
    "#1 clock = 1; #1;",
    ...registers.map((path) => `$display("%0d", it.${path});`),
    "end endmodule",
  ];
  write(`${directory}/ask.v`, lines.join("\n"));
  tool("iverilog", ["-o", "ask", "-f", `${top}.f`, "ask.v"], directory);
  const answers = tool("vvp", ["ask"], directory).trim().split("\n");
  assert.equal(answers.length, wires.length + registers.length);
  return answers;
}

/** The wires, registers and constants that some Verilog declares, and then names with no value. */
function namesLeftBare(listing) {
  const code = listing.replace(/\/\/.*|".*"|`ifdef CHECKS[^]*/g, "");
  const declared = code.matchAll(
    /\b(?:wire|reg|localparam|parameter) +(?:signed )?(?:\[.*?:0\] )?(\w+)(?![\w ]*\[0:)/g,
  );
  const names = [...declared].map(([, name]) => name).filter((it) => !/^unused|clock$/.test(it));
  return names.filter((name) => RegExp(`(?<![\\w'])${name}(?![\\w[]|\\()`).test(code));
}

/** Holds what the tab shows to the values that `sim` gave, and the rest to Icarus. Neither knows those
 * that only the Rust has, such as the steps of a `let mut`. */
async function assertAgrees(tab, design, fromSim) {
  const { values, listings, signals } = await readInspector(tab);
  const signalAt = new Map(signals.map((signal) => [signal.path, signal]));
  const expected = new Map();
  for (const [path, value] of fromSim) {
    if (signalAt.has(path)) expected.set(path, bitsOf(signalAt.get(path), value));
  }
  const inVerilog = new Set(values.filter((it) => it.language === "verilog").map((it) => it.path));
  assert.deepEqual(
    [...expected.keys()].filter((path) => !inVerilog.has(path)),
    [],
  );

  const wires = [...inVerilog].filter((path) => !expected.has(path));
  const nexts = new Map();
  for (const { path } of values) {
    const [, block, name] = /^(.*?)\bnext\.([\w.]+)$/.exec(path) ?? [];
    const register = `${block}${name?.replaceAll(".", "_")}`;
    if (name) nexts.set(path, expected.has(register) ? register : `${register}_`);
  }
  const answers = askIcarus(design, expected, wires, [...nexts.values()]);
  [...wires, ...nexts.keys()].forEach((path, at) => {
    expected.set(path, bitsOf(signalAt.get(path), answers[at]));
  });

  const checked = values.filter(({ path }) => expected.has(path));
  const isWrong = ({ path, text }) => bitsOf(signalAt.get(path), text) !== expected.get(path);
  assert.deepEqual(checked.filter(isWrong), []);
  // A wire whose name is taken has a number after it.
  const isMisplaced = ({ language, name, path }) =>
    language === "verilog" &&
    ![name, name.replace(/_\d$/, "")].some((it) =>
      `_${path.replaceAll(".", "_")}`.endsWith(`_${it}`),
    );
  assert.deepEqual(values.filter(isMisplaced), []);
  for (const [title, listing] of Object.entries(listings)) {
    if (title.endsWith(" verilog")) assert.deepEqual(namesLeftBare(listing), [], title);
  }
  return { listings, checked: checked.length, all: values.length };
}

const DINO = { directory: "dino", top: "dino_core", clocks: ["pixel_clock", "game_clock"] };
const NAMES = { directory: "names", top: "names", clocks: ["pixel_clock"] };

test("at a frame, the dino's values are those of sim --watch", async (t) => {
  dino("sim --script replay.txt --frames 291 --start-frame 15 --no-images --watch * --log all.csv");
  const rows = rowsOf("all.csv");
  const tab = await open("replay.html", `#frame=15&block=${PHYSICS}`);
  await settle(tab);
  const valueOf = (name) => text(tab, `#listing [data-signal="${PHYSICS}.${name}"]`);
  assert.deepEqual([await valueOf("y"), await valueOf("velocity")], ["46", "-76000"]);

  await goTo(tab, "#frame=290");
  const row = rows.find(({ frame }) => frame === "290");
  const { listings, checked, all } = await assertAgrees(tab, DINO, Object.entries(row));
  t.diagnostic(`${checked} of ${all} values have a second source`);
  assert.ok(checked > 10_000 && checked > 0.8 * all);

  const sprite = row["video.painter.blitter.slot_sprite"];
  assert.notEqual(sprite, row["video.painter.blitter.address"]);
  const dinoY = row["game.elements.dino.y"];
  for (const [listing, part] of [
    ["video.painter.blitter rust", `address[${sprite}]: slot.sprite[${sprite}] }`],
    ["game.elements rust", `dino_y[${dinoY}]: dino.y[${dinoY}],`],
    ["game_reset rust", `calm[${row["game_reset.calm"]}].bit(`],
    [`${PHYSICS} rust`, "gravity[6000]: Parameter<"],
    [`${PHYSICS} rust`, "gravity: Parameter::new("],
    [`${PHYSICS} verilog`, `y[${dinoY}] <= y_next[${dinoY}];`],
  ]) {
    assert.ok(listings[listing].includes(part), `${listing} lacks ${part}`);
  }
});

test("inside a frame, the dino's values are those of a waveform", async (t) => {
  dino(
    "sim --script replay.txt --frames 16 --no-images --wave tick.vcd --wave-frames 15..16 --wave-busy",
  );
  const wave = readWave("tick.vcd");
  // That has only the busy clocks, so both are timed from the tick.
  const [tickPs] = wave.get("game.tick").find(([, level]) => level === 1n);
  const [[, y], [movePs, nextY]] = wave.get(`${PHYSICS}.y`);
  const tab = await open("replay.html", "#frame=15&signal=game.tick");
  await settle(tab);
  await click(tab, "#to-change");
  assert.match(await text(tab, "#place"), /^frame 15, line (799|800),/);
  const { offsetPs } = await tab.evaluate(() => page.player.moment);
  await goTo(tab, `#frame=15&ps=${offsetPs + movePs - 1 - tickPs}`);
  const { listings, checked, all } = await assertAgrees(tab, DINO, valuesAt(wave, movePs - 1));
  t.diagnostic(`${checked} of ${all} values have a second source`);
  assert.ok(checked > 10_000 && checked > 0.8 * all);
  assert.equal(nextY, y - 1n);
  assert.ok(listings[`${PHYSICS} rust`].includes(`next.y[${nextY}] += y_change[-1];`));
});

/** The logic of `Tangle` in names.rs, worked out afresh. `window` has what two registers hold. */
function tangle(ticks, window) {
  const [x, y] = [ticks + 8, 4 * ticks + 16];
  const terms = [ticks + 10, ticks + 11, ticks + 12];
  const totals = [y + terms[0], y + terms[0] + terms[1], y + terms[0] + terms[1] + terms[2]];
  const [total, each] = [ticks % 2 ? 0 : totals[2], (all) => `[${all.join("][")}]`];
  const [T, small] = [`ticks[${ticks}]`, window.small];
  return `
        // «Ünïcödé» and 🦖 move nothing.
        let x[${ticks + 1}] = ${T} + 1;
        let x[${x}] = /* 🦖 */ x[${ticks + 1}] + stride[7];
        let y[${y}] = twice(x[${x}]) + twice(${T});
        let mut total[${y}] = y[${y}];
        for i in 0..3 {
            let term${each(terms)} = ${T} + offsets[i][10][11][12];
            total${each(totals)} += term${each(terms)};
        }
        if ${T}.bit(0) {
            total[${total}] = 0;
        }
        let unread[${total + 1}] = total[${total}] + 1;
        let Point { x: across[${y}], y: _ } = Point { x[${y}]: y[${y}], y[${x + 2}]: x[${x}] + 2 };
        next.at[${y}][${total}] = Point { x[${y}]: across[${y}], y[${total}]: total[${total}] };
        next.window[${T}[0..1]][${x}] = x[${x}];
        next.small[${Number(ticks < 4)}] = ${T} < 4;
        sum[${window.odd + small}] = window[1][${window.odd}] + small[${small}] as Bits<8>;
        assert!(unread[${total + 1}] != total[${total}] && past(${T}) <= ${T} || ${T} == 0);
`;
}

test("shadowed names, loops, patterns and labels each show their own value", async () => {
  example("names", "sim --frames 5 --no-images --watch * --log names.csv");
  const tab = await open("names.html", "#frame=2&block=tangle");
  for (const row of rowsOf("names.csv").slice(2)) {
    await goTo(tab, `#frame=${row.frame}`);
    const { listings } = await assertAgrees(tab, NAMES, Object.entries(row));
    const ticks = Number(row.ticks);
    const window = { odd: 8 + (ticks % 2 ? ticks : ticks - 1), small: Number(ticks < 4) };
    assert.equal(
      /fn logic\(\) \{(\n[^]*?\n) {4}\}/.exec(listings["tangle rust"])[1],
      tangle(ticks, window),
    );
    assert.ok(
      listings["tangle rust"].includes(`fn twice(number[${ticks + 8}][${ticks}]: Bits<8>)`),
    );
    assert.ok(listings["tangle rust"].includes("(0..3).map(|ticks| 10 + ticks as u64)"));
    const given = Number(row["plain.given"]);
    assert.ok(
      listings["plain rust"].includes(
        `self.inverse[${255 - given}].next = !self.given[${given}].val()`,
      ),
    );
    const { hsync, vsync } = row;
    assert.ok(
      listings["names rust"].includes(
        `(hsync[${hsync}], vsync[${vsync}]) = (beam.hsync[${hsync}],`,
      ),
    );
    // Of the blocks that share its file, a listing has values for its own alone.
    assert.ok(listings["plain rust"].includes("let x = ticks + 1;"));
  }
});

test("and inside a frame, where registers are a clock behind", async () => {
  example("names", "sim --frames 4 --no-images --wave names.vcd --wave-frames 3..4 --wave-busy");
  const wave = readWave("names.vcd");
  const [, [changePs, count]] = wave.get("ticks");
  const tab = await open("names.html", "#frame=3&signal=ticks");
  await settle(tab);
  await click(tab, "#to-change");
  const { listings } = await assertAgrees(tab, NAMES, valuesAt(wave, changePs));
  const before = Number(count) - 1;
  const window = { odd: 8 + (before % 2 ? before : before - 1), small: Number(before < 4) };
  assert.ok(listings["tangle rust"].includes(tangle(Number(count), window)));
});

test("a block with no Rust opens on its Verilog", async () => {
  const withoutRust = (packed) => {
    const description = JSON.parse(inflateSync(Buffer.from(packed, "base64")));
    description.blocks.forEach((block) => (block.rust = []));
    return deflateSync(JSON.stringify(description)).toString("base64");
  };
  write(
    "bare.html",
    read("names.html").replace(/(?<=id="description" type="text\/plain">)[^<]*/, withoutRust),
  );
  const tab = await open("bare.html", "#frame=2&block=tangle");
  await settle(tab);
  assert.equal(await tab.$eval("#rust", (tab) => tab.offsetParent), null);
  assert.match(await text(tab, "#listing"), /localparam \[7:0\] STRIDE7 = /);
});
