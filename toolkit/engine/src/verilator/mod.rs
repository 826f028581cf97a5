//! Runs the Verilog under Verilator, as a child process, behind the engine's interface.

mod build;
mod wrapper;

use crate::Error;
use crate::back_end::BackEnd;
use crate::engine::{Change, Setup, input_word};
use dino_netlist::Design;
use dino_netlist::flat::Netlist;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;

const SET: u64 = 0;
const RUN: u64 = 1;

/// A design running under Verilator. Unlike the engine, it does not look for RAM collisions.
pub struct Verilator {
    netlist: Netlist,
    child: Child,
    commands: BufWriter<ChildStdin>,
    answers: BufReader<ChildStdout>,
    changes: Vec<Vec<Change>>,
    probes: Vec<(String, u64)>,
    probes_are_fresh: bool,
    now_ps: u64,
    _program: Arc<build::Program>,
}

impl Verilator {
    /// The version that would be used.
    pub fn version() -> Result<String, Error> {
        build::version()
    }

    /// Builds and starts the design's own Verilog, or what is in the folder `edited`.
    ///
    /// Only the signals in `probes` can be peeked at, so that Verilator may optimize the rest away.
    pub fn new(
        design: &Design,
        setup: &Setup,
        probes: &[String],
        edited: Option<&Path>,
    ) -> Result<Self, Error> {
        let netlist = design.flatten(false);
        let timings = setup.timings(&netlist)?;
        let mut sources = match edited {
            Some(folder) => build::read_folder(folder, design.name())?,
            None => {
                design.verilog().into_iter().map(|(name, text)| (name, text.into_bytes())).collect()
            }
        };
        let harness = [("harness.cpp", include_str!("harness.cpp").to_owned())];
        let harness = wrapper::write(design, &netlist, setup, probes)?.into_iter().chain(harness);
        sources.extend(harness.map(|(name, text)| (name.to_owned(), text.into_bytes())));
        let program = build::build(sources, design.name())?;

        let arguments = timings.iter().flat_map(|timing| [timing.period_ps(), timing.time_of(0)]);
        let mut command = Command::new(program.path());
        command.args(arguments.map(|number| number.to_string())).current_dir(program.folder());
        // Ctrl-C is for us, so that we can finish our files. The child ends when its input does.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok(Self {
            netlist,
            commands: BufWriter::new(child.stdin.take().expect("it was piped")),
            answers: BufReader::new(child.stdout.take().expect("it was piped")),
            child,
            changes: vec![Vec::new(); setup.watches.len()],
            probes: probes.iter().map(|path| (path.clone(), 0)).collect(),
            probes_are_fresh: false,
            now_ps: 0,
            _program: program,
        })
    }

    fn send(&mut self, command: [u64; 3]) -> io::Result<()> {
        self.commands.write_all(command.map(u64::to_ne_bytes).as_flattened())
    }

    fn run(&mut self) -> io::Result<()> {
        self.send([RUN, self.now_ps, 0])?;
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
        self.probes.iter_mut().try_for_each(|(_, value)| word().map(|word| *value = word))
    }
}

fn stopped(cause: io::Error) -> Error {
    Error::Tool(format!("the program that Verilator built has stopped: {cause}"))
}

impl BackEnd for Verilator {
    fn set(&mut self, input: &str, value: u64) -> Result<(), Error> {
        let word = input_word(&self.netlist, input, value)?;
        self.probes_are_fresh = false;
        self.send([SET, word as u64, value]).map_err(stopped)
    }

    fn peek(&mut self, path: &str) -> Result<u64, Error> {
        if !self.probes_are_fresh {
            self.run_until(self.now_ps)?;
        }
        let probe = self.probes.iter().find(|(known, _)| known == path);
        probe.map(|&(_, value)| value).ok_or_else(|| Error::Usage(format!("{path} is not a probe")))
    }

    fn run_until(&mut self, time_ps: u64) -> Result<(), Error> {
        (self.now_ps, self.probes_are_fresh) = (self.now_ps.max(time_ps), true);
        self.run().map_err(stopped)
    }

    fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        std::mem::take(&mut self.changes[watch])
    }
}

impl Drop for Verilator {
    fn drop(&mut self) {
        // Either fails only if the child has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
