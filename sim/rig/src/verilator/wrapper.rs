//! Fits `harness.cpp` to one design, and builds it.

use super::{cache, tool};
use crate::Error;
use dino_engine::engine::Setup;
use dino_engine::lacks;
use dino_netlist::Port;
use dino_video::Verilog;
use std::path::{Path, PathBuf};

/// The fastest settings that Verilator's manual gives for one thread, short of a profiling run.
const FLAGS: &str = "--exe --build -j 0 -O3 --x-assign fast --x-initial fast --noassert \
    -CFLAGS -DVL_USER_FATAL --top-module dino_harness --prefix Vharness -o harness dino_harness.cpp dino_harness.v";
const TRACE_FLAGS: &str = "--trace --trace-max-width 64 --no-trace-params";
const MAKE_FLAGS: &str = "OPT_FAST=-O3 OPT_GLOBAL=-O3";
const COMPILER_FLAGS: &str = if cfg!(target_arch = "x86_64") { "-march=native" } else { "-O3" };

pub struct Harness<'a> {
    pub verilog: &'a Verilog,
    pub clocks: Vec<String>,
    pub setup: &'a Setup,
    pub probes: &'a [String],
    /// Each clock falls half way through its period. Our own Verilog does nothing then.
    pub has_true_falls: bool,
    pub traces: bool,
}

impl Harness<'_> {
    /// Those that are not clocks.
    pub fn inputs(&self) -> impl Iterator<Item = &Port> {
        self.verilog
            .ports
            .iter()
            .filter(|port| port.is_input() && !self.clocks.contains(&port.name))
    }

    /// Gives the program. `folder` has the design's files.
    pub fn build(&self, folder: &Path) -> Result<PathBuf, Error> {
        let files = [
            ("dino_harness.v", self.module()),
            ("dino_harness.h", self.header()?),
            ("dino_harness.cpp", include_str!("harness.cpp").to_owned()),
        ];
        let mut flags: Vec<_> = FLAGS.split_whitespace().collect();
        if self.traces {
            flags.extend(TRACE_FLAGS.split_whitespace());
        }
        flags.extend(["-MAKEFLAGS", MAKE_FLAGS, "-CFLAGS", COMPILER_FLAGS]);
        let program =
            folder.join("obj_dir/harness").with_extension(std::env::consts::EXE_EXTENSION);
        cache::fetch_or_make(&program, self.verilog, (&files, &flags), || {
            files.iter().try_for_each(|(name, text)| std::fs::write(folder.join(name), text))?;
            tool::run(folder, self.verilog, &flags)
        })
    }

    /// The watches, and then each probe.
    fn groups(&self) -> impl Iterator<Item = &[String]> {
        self.setup.watches.iter().map(|(_, paths)| paths.as_slice()).chain(self.probes.chunks(1))
    }

    /// A module that gives the design's ports and inner signals plain names.
    fn module(&self) -> String {
        let (mut ports, mut connections, mut body) = (Vec::new(), Vec::new(), String::new());
        let inner = if self.verilog.top == self.verilog.name { "" } else { "inner." };
        for (i, clock) in self.clocks.iter().enumerate() {
            ports.push(format!("input wire clock{i}"));
            if clock.contains('.') {
                body += &format!("    assign dut.{inner}{clock} = clock{i};\n");
            } else {
                connections.push(format!(".{clock}(clock{i})"));
            }
        }
        for (i, input) in self.inputs().enumerate() {
            ports.push(format!("input wire [{}:0] input{i}", input.width - 1));
            connections.push(format!(".{}(input{i})", input.name));
        }
        let outputs: Vec<_> = self.verilog.ports.iter().filter(|port| !port.is_input()).collect();
        for (i, output) in outputs.iter().enumerate() {
            body += &format!("    wire [{}:0] output{i};\n", output.width - 1);
            connections.push(format!(".{}(output{i})", output.name));
        }
        let wire = |path: &String| match outputs.iter().position(|output| output.name == *path) {
            Some(i) => format!("output{i}"),
            None if self.inputs().any(|input| input.name == *path) => format!("dut.{path}"),
            None => format!("dut.{inner}{}", path.strip_prefix(inner).unwrap_or(path)),
        };
        for (i, paths) in self.groups().enumerate() {
            let wires: Vec<_> = paths.iter().rev().map(wire).collect();
            ports.push(format!("output wire [63:0] seen{i}"));
            body += &format!("    assign seen{i} = {{{}}};\n", wires.join(", "));
        }
        let (top, ports, connections) =
            (&self.verilog.top, ports.join(",\n    "), connections.join(", "));
        format!(
            "module dino_harness (\n    {ports}\n);\n{body}    {top} dut ({connections});\nendmodule\n"
        )
    }

    fn header(&self) -> Result<String, Error> {
        let each =
            |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
        let watch_clocks = self.setup.watches.iter().map(|(clock, _)| {
            let index = self.clocks.iter().position(|known| known == clock);
            let missing = || lacks(&self.verilog.name, "clock", clock, self.clocks.iter());
            index.map(|index| format!("{index}, ")).ok_or_else(missing)
        });
        let clocks = self.clocks.len();
        Ok(format!(
            "#include <cstdint>\n\
             constexpr unsigned CLOCKS = {clocks}, WATCHES = {}, PROBES = {};\n\
             constexpr bool HAS_TRUE_FALLS = {};\n\
             constexpr unsigned WATCH_CLOCK[] = {{{}0}};\n\
             inline void drive_clocks(Vharness& top, unsigned high) {{{} }}\n\
             inline void drive_input(Vharness& top, std::uint64_t i, std::uint64_t value) {{{} }}\n\
             inline std::uint64_t watched(Vharness& top, unsigned i) {{{} return 0; }}\n",
            self.setup.watches.len(),
            self.probes.len(),
            self.has_true_falls,
            watch_clocks.collect::<Result<String, _>>()?,
            each(clocks, &|i| format!(" top.clock{i} = high >> {i} & 1;")),
            each(self.inputs().count(), &|i| format!(" if (i == {i}) top.input{i} = value;")),
            each(self.groups().count(), &|i| format!(" if (i == {i}) return top.seen{i};")),
        ))
    }
}
