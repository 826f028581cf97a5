//! Random Verilog on the engine, natively and as WebAssembly, held to Icarus at every edge.

use crate::manual::checkout;
use crate::random_raster;
use crate::support::Desk;
use crate::through_yosys::netlist_of;
use dino_engine::engine::{Change, ClockTiming, Engine, Setup, Shortcuts};
use fastrand::Rng;
use serde_json::{Value, json};
use std::fmt::Write;

const PERIOD_PS: u64 = 10_000;
/// The other clock's edges never meet the first's, nor a change of the inputs.
const OTHER_PERIOD_PS: u64 = 14_000;
const OTHER_FIRST_PS: u64 = 11_500;
const INPUTS: usize = 4;
const REGISTERS: usize = 14;
pub const OUTPUTS: usize = 26;
const WIDTHS: [u32; 10] = [1, 2, 3, 5, 8, 10, 13, 32, 33, 64];

const CLOCKS: [&str; 14] = [
    "posedge clock",
    "posedge clock",
    "posedge clock",
    "negedge clock",
    "posedge other",
    "posedge half",
    "negedge half",
    "posedge count[1]",
    "posedge is_three",
    "posedge ripple",
    "posedge gated",
    "posedge i3[6]",
    "posedge pulse",
    "posedge slow",
];
/// What each adds to the edges, and its condition.
const RESETS: [(&str, &str); 7] = [
    ("", "i3[5] && live"),
    ("", "0"),
    (" or posedge reset", "reset"),
    (" or negedge calm", "!calm"),
    (" or posedge pulse", "pulse"),
    (" or posedge alarm", "alarm"),
    (" or posedge late", "late"),
];

/// Writes Verilog in which nothing is ever unknown.
struct Author {
    dice: Rng,
    /// The signals so far, with their widths.
    known: Vec<(String, u32)>,
}

impl Author {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.dice.usize(..choices.len())].clone()
    }

    fn signal(&mut self) -> (String, u32) {
        self.pick(&self.known.clone())
    }

    fn bit(&mut self) -> String {
        let (name, width) = self.signal();
        format!("{name}[{}]", self.dice.u32(..width))
    }

    fn value(&mut self, depth: u32) -> String {
        let (name, width) = self.signal();
        if depth == 0 {
            let low = self.dice.u32(..width);
            return match self.dice.u8(..8) {
                0 => format!(
                    "{width}'{}d{}",
                    self.pick(&["", "s"]),
                    self.dice.u64(..) >> (64 - width)
                ),
                1 => self.dice.u8(..9).to_string(),
                2 => format!("{name}[{}:{low}]", self.dice.u32(low..width)),
                _ => name,
            };
        }
        let [a, b] = [self.value(depth - 1), self.value(depth - 1)];
        let (one, two) = (self.bit(), self.bit());
        let operators =
            ["+", "-", "*", "&", "|", "^", "~^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"];
        match self.dice.u8(..19) {
            0 => format!("({}({a}))", self.pick(&["~", "-", "!", "&", "|", "^", "~^"])),
            1 => format!("({one} ? {a} : {b})"),
            2 | 3 => format!(
                "({a} {} {{{one}, {two}, {}}})",
                self.pick(&["<<", ">>", ">>>", "<<<"]),
                self.bit()
            ),
            4 => format!("{}({a})", self.pick(&["$signed", "$unsigned"])),
            5 => format!(
                "({a} {} {}({{{one}, {two}, 2'b10}}))",
                self.pick(&["/", "%"]),
                self.pick(&["$signed", "$unsigned"])
            ),
            6 => format!("({a} {} {})", self.pick(&["/", "%"]), self.dice.u8(1..20)),
            7 => format!("wide[{{{one}, {two}, i0[4:0]}} +: {}]", self.dice.u8(1..20)),
            8 => format!("small_ram[{{{one}, {two}}}]"),
            9 => format!("rom[{{{one}, i1[5:0]}}]"),
            10 => format!("ram[{{{one}, {two}, 4'd11}}]"),
            11 => format!(
                "{}[{}+:32]",
                self.pick(&["wide_sum", "wide_product", "wide_word"]),
                self.pick(&[0, 50, 90])
            ),
            12 => format!("(wide {} {{{name}, {name}, i0}})", self.pick(&["<", ">=", "=="])),
            _ => format!("({a} {} {b})", self.pick(&operators)),
        }
    }

    fn statement(&mut self, target: &str, depth: u32) -> String {
        let (test, value) = (self.value(1), self.value(2));
        match self.dice.u8(..if depth == 0 { 2 } else { 5 }) {
            0 => format!("{target} <= {value};"),
            1 => format!("{target} <= {target} {} 1;", self.pick(&["+", "-"])),
            2 => format!("begin if ({test}) {} end", self.statement(target, depth - 1)),
            3 => format!(
                "if ({test}) {} else {}",
                self.statement(target, 0),
                self.statement(target, depth - 1)
            ),
            _ => {
                let arms = [0; 3].map(|_| self.statement(target, depth - 1));
                let [one, two, other] = arms;
                format!("case (i2[1:0]) 0: {one} 1, 2: {two} default: {other} endcase")
            }
        }
    }

    fn register(&mut self, name: &str, first: u8) -> String {
        let (clock, (edge, reset)) = (self.pick(&CLOCKS), self.pick(&RESETS));
        // A pulse of no length is refused if it would have to cross to another clock.
        let has = |names: &[&str]| names.iter().any(|it| clock.contains(it) || edge.contains(it));
        let crosses =
            has(&["pulse", "slow"]) && has(&["other", "negedge clock", "i3", "late", "alarm"]);
        let (edge, reset) =
            if crosses || edge.ends_with(clock) { RESETS[0] } else { (edge, reset) };
        let statement = self.statement(name, 2);
        format!(
            "always @({clock}{edge}) if ({reset}) {name} <= {}; else if (live) {statement}\n",
            first / 3
        )
    }

    fn design(seed: u64) -> String {
        let inputs = (0..INPUTS).map(|n| (format!("i{n}"), 16));
        let mut it = Self { dice: Rng::with_seed(seed), known: inputs.collect() };
        it.known.extend([("ram_data".into(), 8), ("count".into(), 9), ("tens".into(), 4)]);
        let (mut ports, mut body) = (String::new(), String::new());
        let shapes =
            Vec::from_iter((0..OUTPUTS).map(|_| (it.pick(&WIDTHS), it.pick(&["", "signed"]))));
        it.known.extend((0..REGISTERS).map(|n| (format!("o{n}"), shapes[n].0)));
        let [a, b, c, d] = [0; 4].map(|_| it.value(2));
        for (n, &(width, sign)) in shapes.iter().enumerate() {
            let (name, high, first) = (format!("o{n}"), width - 1, it.dice.u8(..));
            if n < REGISTERS + 2 {
                write!(ports, ",\n  output reg {sign} [{high}:0] {name} = {first}").unwrap();
            } else {
                write!(ports, ",\n  output wire {sign} [{high}:0] {name}").unwrap();
            }
            if n < REGISTERS {
                body += &it.register(&name, first);
            } else if n < REGISTERS + 2 {
                let open = it.pick(&["half", "i1[3]", "count[2] && i0[1]", "late", "alarm"]);
                writeln!(
                    body,
                    "always @* if ({open} && live) {name} = {} + {};",
                    it.signal().0,
                    it.signal().0
                )
                .unwrap();
            } else {
                it.known.extend((REGISTERS..n).map(|n| (format!("o{n}"), shapes[n].0)));
                writeln!(body, "assign {name} = {};", it.value(3)).unwrap();
            }
        }
        // No flip-flop is like this one, so Yosys is given its edges one by one.
        let odd = if seed.is_multiple_of(3) { " or posedge late" } else { "" };
        let (store_clock, print_clock) = (it.pick(&CLOCKS[2..10]), it.pick(&CLOCKS[2..10]));
        format!(
            r##"module top(input clock, other, live, input [15:0] i0, i1, input signed [15:0] i2, i3{ports});
             wire reset = &i3[2:0];
             reg calm = 1, half = 0, ripple = 0, gate = 0, alarm = 0, late = 0, slow = 0;
             reg [8:0] count = 0;
             reg [3:0] tens = 0;
             wire is_three = count[2:0] == 3, gated = clock & gate, pulse = tens == 10;
             reg [149:0] wide = ~150'd12345, wide_sum = 0, wide_product = 0, wide_word = 0, wide_ram [0:1];
             reg [6:0] small_ram [0:3];
             reg [7:0] ram [10:109], rom [0:127], ram_data = 0;
             integer n;
             initial begin
                 for (n = 0; n < 2; n = n + 1) wide_ram[n] = n;
                 for (n = 0; n < 4; n = n + 1) small_ram[n] = n;
                 for (n = 10; n < 110; n = n + 1) ram[n] = 3 * n;
                 for (n = 0; n < 128; n = n + 1) rom[n] = n * n;
             end
             always @(posedge clock) {{half, count, calm}} <= {{!half, count + 9'd1, |i2[5:3]}};
             always @(posedge half) ripple <= !ripple;
             always @(negedge clock) if (live) {{gate, late}} <= {{i0[7] ^ count[3], count[4:2] == i1[2:0]}};
             always @(posedge other) alarm <= i0[14:13] == 0 && !alarm;
             always @(posedge clock or posedge pulse) if (pulse) tens <= 0; else tens <= tens + 1;
             always @(posedge clock or negedge calm) if (!calm) slow <= 0; else slow <= slow ^ count[0];
             always @(posedge clock{odd}) if (live) begin
                 wide <= i0[9] ? ~wide << i1[6:0] : {{wide[133:0], i1}} ^ (wide >> i2[6:0]);
                 wide_sum <= i0[8] ? wide + wide_sum : wide_sum - wide;
                 wide_product <= wide * wide_sum;
                 wide_word <= wide_ram[i1[0]];
             end
             always @(posedge clock) begin
                 if (i0[4]) wide_ram[count[0]] <= wide;
                 if ({c} || i0[12]) ram_data <= ram[{{i2[12:11], 4'd11}}];
             end
             always @({store_clock}) if (live) begin
                 if (i0[10]) small_ram[i1[9:8]] <= {a};
                 if (i0[11]) ram[{{i1[12:10], 4'd11}}] <= {b};
                 if (i0[13]) ram[{{count[1:0], 4'd11}}][5:2] <= {d} | 4'd0; // Yosys 0.71 would not widen it to the part.
             end
             always @({print_clock}) if (live && i0[15])
                 $display("# %d %0d %h %b %8d {{%c}} %0d %h", i2, o0, o1, count, i3, 8'd65 + tens, wide, wide_sum);
             {body}endmodule"##
        )
    }
}

/// The inputs change a little after some edges, and are held for long enough to start bursts.
fn changes_of_inputs(seed: u64, family: &Family) -> Vec<(u64, [u16; INPUTS])> {
    let (mut dice, mut changes, mut edge) = (Rng::with_seed(!seed), Vec::new(), 0);
    while edge < family.edges {
        changes.push((
            edge * PERIOD_PS + [2000, 7000][dice.usize(..2)],
            [0; INPUTS].map(|_| dice.u16(..)),
        ));
        edge += (family.held_edges)(&mut dice);
    }
    changes
}

/// Each output just before each rise of the clock, and all that the design prints.
fn under_icarus(
    desk: &Desk,
    edges: u64,
    design: &str,
    changes: &[(u64, [u16; INPUTS])],
) -> (Vec<Vec<u64>>, String) {
    let outputs = Vec::from_iter((0..OUTPUTS).map(|n| format!("it.o{n}"))).join(", ");
    let (format, half_ps, mut now_ps) = ("%0h ".repeat(OUTPUTS), PERIOD_PS / 2, 0);
    let mut bench = format!(
        "module tb; reg clock = 0, other = 0, live = 0; reg [15:0] a = 0, b = 0, c = 0, d = 0;
         top it(.clock(clock), .other(other), .live(live), .i0(a), .i1(b), .i2(c), .i3(d));
         initial begin #{half_ps} repeat ({edges}) begin #{} $display(\"{format}\", {outputs}); #1 clock = 1; #{half_ps} clock = 0; end #1 $finish; end
         initial begin #{OTHER_FIRST_PS} forever begin other = 1; #{1} other = 0; #{1}; end end
         initial begin #1000 live = 1;\n",
        half_ps - 1,
        OTHER_PERIOD_PS / 2
    );
    for &(time_ps, [a, b, c, d]) in changes {
        writeln!(
            bench,
            "#{} {{a, b, c, d}} = {{16'd{a}, 16'd{b}, 16'd{c}, 16'd{d}}};",
            time_ps - now_ps.max(1000)
        )
        .unwrap();
        now_ps = time_ps;
    }
    desk.write("all.v", format!("{design}\n{bench}end endmodule"));
    // Without the option, Icarus lets a sum with a plain number grow wider than the standard says.
    desk.tool("", "iverilog", &["-gstrict-expr-width", "-o", "tb", "all.v"]);
    let text = desk.tool("", "vvp", &["-n", "tb"]);
    let (printed, rows): (Vec<_>, Vec<_>) =
        text.lines().filter(|it| !it.contains("$finish")).partition(|line| line.starts_with('#'));
    let numbers = |row: &str| {
        row.split_whitespace().map(|it| u64::from_str_radix(it, 16).expect(row)).collect()
    };
    (
        rows.into_iter().map(numbers).collect(),
        printed.iter().flat_map(|line| [line, "\n"]).collect(),
    )
}

fn changes_in(rows: &[Vec<u64>], output: usize) -> Vec<Change> {
    let (mut last, values) = (0, (0..).zip(rows.iter().map(|row| row[output])));
    values
        .filter(|&(_, value)| std::mem::replace(&mut last, value) != value)
        .map(|(edge, value)| Change { edge, value })
        .collect()
}

struct Family {
    design: fn(u64) -> String,
    edges: u64,
    held_edges: fn(&mut Rng) -> u64,
}

#[test]
#[ignore = "needs yosys, iverilog and node"]
fn random_verilog_agrees_with_icarus_natively_and_as_webassembly() {
    let held_edges = |dice: &mut Rng| if dice.u8(..12) == 0 { 40 } else { 1 };
    hold_to_icarus(&Family { design: Author::design, edges: 500, held_edges });
}

/// Most of the designs must reach a shortcut, for as many edges as `reach` gives.
fn hold_rasters_to_icarus(design: fn(u64) -> String, edges: u64, reach: fn(&Shortcuts) -> u64) {
    let runs = hold_to_icarus(&Family { design, edges, held_edges: |dice| dice.u64(300..1500) });
    assert!(2 * runs.iter().filter(|run| reach(run) > 1000).count() > runs.len(), "{runs:?}");
}

#[test]
#[ignore = "needs yosys, iverilog and node"]
fn leaps_over_random_rasters_change_nothing() {
    hold_rasters_to_icarus(random_raster::with_runs, 70_000, |run| run.leapt_edges);
}

#[test]
#[ignore = "needs yosys, iverilog and node"]
fn laps_of_random_rasters_change_nothing() {
    hold_rasters_to_icarus(random_raster::with_laps, 25_000, |run| run.lapped_edges);
}

#[test]
#[ignore = "needs yosys, iverilog and node"]
fn running_one_random_raster_ahead_of_another_changes_nothing() {
    hold_rasters_to_icarus(random_raster::with_two_busy_clocks, 40_000, |run| run.ahead_edges);
}

fn hold_to_icarus(family: &Family) -> Vec<Shortcuts> {
    let (edges, mut runs) = (family.edges, Vec::new());
    let (first, end) = std::env::var("DINO_SEEDS").map_or((0, 16), |range| {
        range
            .split_once("..")
            .map(|(first, end)| (first.parse().unwrap(), end.parse().unwrap()))
            .unwrap()
    });
    for seed in first..end {
        let (design, changes, desk) =
            ((family.design)(seed), changes_of_inputs(seed, family), Desk::new());
        let (rows, printed) = under_icarus(&desk, edges, &design, &changes);
        assert_eq!(rows.len() as u64, edges);
        let expected = Vec::from_iter((0..OUTPUTS).map(|output| changes_in(&rows, output)));

        let mut setup = Setup::default()
            .clock("clock", ClockTiming::from_period_ps(PERIOD_PS).first_rising_at(PERIOD_PS))
            .clock(
                "other",
                ClockTiming::from_period_ps(OTHER_PERIOD_PS).first_rising_at(OTHER_FIRST_PS),
            );
        for output in 0..OUTPUTS {
            setup = setup.watch("clock", &[&format!("o{output}")]);
        }
        let netlist =
            netlist_of(&design).unwrap_or_else(|why| panic!("seed {seed}: {why}\n{design}"));
        let mut engine = Engine::of_netlist(netlist, &setup).unwrap();
        // What is set, and how far it then runs.
        let ends_ps = changes.iter().map(|it| it.0).chain([edges * PERIOD_PS + PERIOD_PS / 2 + 1]);
        let values = changes
            .iter()
            .map(|(_, values)| Vec::from_iter((0..INPUTS).map(|n| (format!("i{n}"), values[n]))));
        let steps =
            Vec::from_iter([vec![("live".to_owned(), 1)]].into_iter().chain(values).zip(ends_ps));
        for (inputs, end_ps) in &steps {
            inputs.iter().for_each(|(name, value)| engine.set(name, (*value).into()).unwrap());
            engine.run_until(*end_ps).unwrap();
        }
        let found = Vec::from_iter((0..OUTPUTS).map(|output| engine.take_changes(output)));
        let departures = (0..OUTPUTS).filter_map(|n| {
            let at = (0..=expected[n].len()).find(|&at| found[n].get(at) != expected[n].get(at))?;
            let pair = [&found[n], &expected[n]].map(|changes| changes.get(at));
            Some((pair.iter().flatten().map(|it| it.edge).min(), n, format!("{pair:?}")))
        });
        assert_eq!(departures.min(), None, "seed {seed}, of\n{design}");
        for (own, wanted) in engine.take_printed().split('\n').zip(printed.split('\n')) {
            assert_eq!(own, wanted, "seed {seed}\n{design}");
        }
        assert!(as_webassembly(&desk, &engine, &steps) == expected, "seed {seed}, as WebAssembly");
        runs.push(engine.shortcuts());
    }
    runs
}

fn as_webassembly(
    desk: &Desk,
    engine: &Engine,
    steps: &[(Vec<(String, u16)>, u64)],
) -> Vec<Vec<Change>> {
    let (wasm, signals) = (engine.to_wasm().unwrap(), &engine.netlist().signals);
    let cell =
        |name: &String| wasm.signals[signals.iter().position(|it| it.path == *name).unwrap()];
    let steps = steps.iter().map(|(inputs, end_ps)| {
        json!([
            inputs.iter().map(|(name, value)| json!([cell(name), value])).collect::<Value>(),
            end_ps
        ])
    });
    let job = json!({ "file": "it.wasm", "steps": steps.collect::<Value>(), "logs": wasm.logs, "collision": wasm.collision.0, "signals": [] });
    desk.write("it.wasm", &wasm.module);
    desk.write("jobs.json", json!([job]).to_string());
    let script = checkout().join("sim/engine/tests/engine/wasm.mjs");
    let seen: Vec<Vec<String>> =
        serde_json::from_str(&desk.tool("", "node", &[script.to_str().unwrap(), "jobs.json"]))
            .unwrap();
    let mut changes = vec![Vec::new(); OUTPUTS];
    for step in &seen[0] {
        for (changes, log) in changes.iter_mut().zip(step.split(',')) {
            let numbers = Vec::from_iter(log.split_whitespace().map(|it| it.parse().unwrap()));
            changes.extend(numbers.chunks(2).map(|pair| Change { edge: pair[0], value: pair[1] }));
        }
    }
    changes
}
