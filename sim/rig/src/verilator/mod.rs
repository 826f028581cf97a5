//! Runs Verilog under Verilator, as a child process, behind the engine's interface.

mod cache;
mod ports;
mod tool;
mod wrapper;

use crate::Error;
use crate::back_end::BackEnd;
use dino_engine::engine::{Change, Setup};
use dino_engine::lacks;
use dino_netlist::{Design, Port};
use dino_video::{OwnPort, Verilog, VideoDesign};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use tempfile::TempDir;
use wrapper::Harness;

const SET: u64 = 0;
const RUN: u64 = 1;

/// A design running under Verilator. Unlike the engine, it does not look for RAM collisions.
pub struct Verilator {
    name: String,
    inputs: Vec<Port>,
    child: Child,
    commands: BufWriter<ChildStdin>,
    answers: BufReader<ChildStdout>,
    changes: Vec<Vec<Change>>,
    probes: Vec<(String, u64)>,
    probes_are_fresh: bool,
    now_ps: u64,
    /// Where the program runs, among the files that it loads.
    _folder: TempDir,
    printed: Vec<u8>,
    trace: Vec<u8>,
}

impl Verilator {
    /// The version that would be used.
    pub fn version() -> Result<String, Error> {
        tool::version()
    }

    /// A module's inputs and outputs, and the names of its `inout` ports.
    pub fn ports_of(verilog: &Verilog) -> Result<(Vec<OwnPort>, Vec<String>), Error> {
        ports::of(verilog)
    }

    /// Builds and starts any design's Verilog.
    ///
    /// Only the signals in `probes` can be peeked at, so that Verilator may optimize the rest away.
    pub fn new(design: &Design, setup: &Setup, probes: &[String]) -> Result<Self, Error> {
        let (netlist, verilog) = (design.flatten(false), &Verilog::of(design));
        setup.timings(&netlist)?;
        let (clocks, has_true_falls, traces) = (netlist.clocks, false, false);
        Self::start(&Harness { verilog, clocks, setup, probes, has_true_falls, traces })
    }

    pub(crate) fn of(
        design: &VideoDesign,
        setup: &Setup,
        probes: &[String],
        traces: bool,
    ) -> Result<Self, Error> {
        let (clocks, has_true_falls) = (setup.clock_names(), traces || design.has_own_verilog());
        Self::start(&Harness {
            verilog: &design.verilog(),
            clocks,
            setup,
            probes,
            has_true_falls,
            traces,
        })
    }

    fn start(harness: &Harness) -> Result<Self, Error> {
        let folder = tool::folder_of(harness.verilog)?;
        let program = harness.build(folder.path())?;
        let timings = harness.clocks.iter().map(|name| harness.setup.timing_of(name));
        let arguments = timings.flat_map(|timing| [timing.period_ps(), timing.time_of(0)]);
        let mut command = Command::new(program);
        command.args(arguments.map(|number| number.to_string()));
        // Ctrl-C is for us, so that we can finish our files. The child ends when its input does.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let command = command.current_dir(folder.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Self {
            name: harness.verilog.name.clone(),
            inputs: harness.inputs().cloned().collect(),
            commands: BufWriter::new(child.stdin.take().expect("it was piped")),
            answers: BufReader::new(child.stdout.take().expect("it was piped")),
            child,
            changes: vec![Vec::new(); harness.setup.watches.len()],
            probes: harness.probes.iter().map(|path| (path.clone(), 0)).collect(),
            probes_are_fresh: false,
            now_ps: 0,
            _folder: folder,
            printed: Vec::new(),
            trace: Vec::new(),
        })
    }

    fn send(&mut self, command: [u64; 3]) -> io::Result<()> {
        self.commands.write_all(command.map(u64::to_ne_bytes).as_flattened())
    }

    fn run(&mut self, time_ps: u64, is_traced: bool) -> Result<(), Error> {
        (self.now_ps, self.probes_are_fresh) = (self.now_ps.max(time_ps), true);
        self.exchange(is_traced).map_err(|_| self.stopped())
    }

    fn exchange(&mut self, is_traced: bool) -> io::Result<()> {
        self.send([RUN, self.now_ps, is_traced.into()])?;
        self.commands.flush()?;
        let mut word = || {
            let mut bytes = [0; 8];
            self.answers.read_exact(&mut bytes).map(|()| u64::from_ne_bytes(bytes))
        };
        for changes in &mut self.changes {
            for _ in 0..word()? {
                changes.push(Change { edge: word()?, value: word()? });
            }
        }
        for (_, value) in &mut self.probes {
            *value = word()?;
        }
        for (text, length) in [(&mut self.printed, word()?), (&mut self.trace, word()?)] {
            self.answers.by_ref().take(length).read_to_end(text)?;
        }
        Ok(())
    }

    /// The program has printed its own reason.
    fn stopped(&self) -> Error {
        Error::Tool(format!("{} has stopped running under Verilator", self.name))
    }
}

impl BackEnd for Verilator {
    fn set(&mut self, input: &str, value: u64) -> Result<(), Error> {
        let Some(index) = self.inputs.iter().position(|port| port.name == input) else {
            let names = self.inputs.iter().map(|port| &port.name);
            return Err(lacks(&self.name, "input", input, names).into());
        };
        let width = self.inputs[index].width;
        if value.checked_shr(width).unwrap_or(0) > 0 {
            return Err(Error::Usage(format!("{value} does not fit the {width} bits of {input}")));
        }
        self.probes_are_fresh = false;
        self.send([SET, index as u64, value]).map_err(|_| self.stopped())
    }

    fn peek(&mut self, path: &str) -> Result<u64, Error> {
        if !self.probes_are_fresh {
            self.run_until(self.now_ps)?;
        }
        let probe = self.probes.iter().find(|(known, _)| known == path);
        probe.map(|&(_, value)| value).ok_or_else(|| Error::Usage(format!("{path} is not a probe")))
    }

    fn run_until(&mut self, time_ps: u64) -> Result<(), Error> {
        self.run(time_ps, false)
    }

    fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        std::mem::take(&mut self.changes[watch])
    }

    fn take_printed(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.printed)).into()
    }

    fn trace_until(&mut self, time_ps: u64) -> Result<Vec<u8>, Error> {
        self.run(time_ps, true).map(|()| std::mem::take(&mut self.trace))
    }
}

impl Drop for Verilator {
    fn drop(&mut self) {
        // Either fails only if the child has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
