//! A circuit as it runs: its inputs, its time and what it has seen.

use super::layout::status;
use super::machine::Machine;
use super::program::Program;
use super::setup::{self, Change, ClockTiming, Setup};
use super::survey::Surveyor;
use super::{burst, checks};
use crate::Error;
use crate::suggestions::lacks;
use dino_netlist::Design;
use dino_netlist::flat::{ClockId, Netlist, NodeId, WordId, mask};
use std::collections::HashMap;

/// How much use a run has made of the ways to skip work. Tests check that they reach each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shortcuts {
    /// Edges that were really run, outside bursts.
    pub tracked_edges: u64,
    /// Those that were run in bursts.
    pub burst_edges: u64,
    /// Those of them that were leapt over.
    pub leapt_edges: u64,
    /// The size of every burst that there is, added up.
    pub burst_nodes: usize,
    /// Edges slept through while a counter moved.
    pub jumped_edges: u64,
    /// Edges in laps that were not run.
    pub lapped_edges: u64,
    /// Edges that one clock ran ahead of another that was busy too.
    pub ahead_edges: u64,
    /// On any one clock. Past 64, they share their dirty bits.
    pub most_processes: usize,
}

/// A running circuit. Inputs start at 0 and registers at their power-up values.
///
/// Signals go by their paths in the Rust, such as `snake.cells[3].x`, or in the Verilog, such as
/// `snake.cells_3_x`. Time is in picoseconds.
pub struct Engine {
    pub(super) machine: Machine,
    /// One for each clock, or none if nothing is skipped.
    surveyors: Vec<Surveyor>,
    /// What each watch has seen.
    pub(super) changes: Vec<Vec<Change>>,
    /// For each signal that has been peeked at, the nodes to work out, ending with its own.
    cones: HashMap<String, Vec<NodeId>>,
    node_values: Vec<u64>,
    traps: Vec<checks::Trap>,
    pub(super) printed: String,
}

impl Engine {
    /// Compiles `design`.
    ///
    /// # Errors
    ///
    /// If `setup` names something that the design lacks, or Cranelift does not know this machine.
    pub fn new(design: &Design, setup: &Setup) -> Result<Self, Error> {
        let netlist = if setup.checks {
            design.flatten_with_checks(setup.skips)
        } else {
            design.flatten(setup.skips)
        };
        Self::of_netlist(netlist, setup)
    }

    /// The same for a netlist, which runs whichever checks it has.
    pub fn of_netlist(mut netlist: Netlist, setup: &Setup) -> Result<Self, Error> {
        let timings = setup.timings(&netlist)?;
        let watches = setup.add_watches(&mut netlist)?;
        let traps = checks::add_traps(&mut netlist);
        let changes = vec![Vec::new(); watches.len()];
        let surveyed = 0..if setup.skips { timings.len() } else { 0 };
        let mut machine = Machine::new(Program::new(netlist, timings, watches, setup.skips)?)?;
        let node_values = vec![0; machine.program().netlist.graph.ids().len()];
        let surveyors = surveyed.map(|clock| Surveyor::new(&mut machine, clock)).collect();
        let (cones, printed) = Default::default();
        Ok(Self { machine, surveyors, changes, cones, node_values, traps, printed })
    }

    /// Drives an input from now on. A negative number is given in two's complement at its width.
    ///
    /// # Errors
    ///
    /// If there is no such input, or `value` is too wide for it.
    pub fn set(&mut self, input: &str, value: u64) -> Result<(), Error> {
        let word = input_word(self.netlist(), input, value)?;
        self.machine.state().1[word] = value;
        Ok(())
    }

    /// The value that any port, register or local signal has now.
    ///
    /// # Errors
    ///
    /// If there is no such signal. A design with no clock has no edge to run its checks at, so for
    /// that, [`Error::Broken`] if one of them does not hold now.
    pub fn peek(&mut self, path: &str) -> Result<u64, Error> {
        if self.netlist().clocks.is_empty() {
            checks::look_now(self.netlist(), self.words())?;
        } else if !self.netlist().reaction.stimuli.is_empty() {
            self.run_until(self.time_ps())?;
        }
        if !self.cones.contains_key(path) {
            let cone = self.netlist().graph.cone([setup::node_named(self.netlist(), path)?]);
            self.cones.insert(path.into(), cone);
        }
        let cone = &self.cones[path];
        let graph = &self.machine.program().netlist.graph;
        self.machine.evaluate(graph, cone, self.machine.cells(), &mut self.node_values);
        Ok(cone.last().map_or(0, |node| self.node_values[node.index()]))
    }

    /// Runs until just after the next `edges` rising edges of `clock`. Other clocks run alongside.
    ///
    /// # Errors
    ///
    /// If there is no such clock, or as for [`Self::run_until`].
    pub fn step(&mut self, clock: &str, edges: u64) -> Result<(), Error> {
        let timing = self.timing(setup::clock_named(self.netlist(), clock)?);
        let Some(more) = edges.checked_sub(1) else { return Ok(()) };
        let last_edge = timing.edges_before(self.time_ps()).saturating_add(more);
        self.run_until(timing.time_of(last_edge).saturating_add(1))
    }

    /// Runs every edge before `time_ps`. Edges of two clocks at one instant see the same state.
    ///
    /// # Errors
    ///
    /// [`Error::Collision`] if, at an edge of either clock, both ports of a RAM on two clocks are
    /// enabled with one address. [`Error::Broken`] if a check has failed.
    pub fn run_until(&mut self, time_ps: u64) -> Result<(), Error> {
        loop {
            let stopped_for = self.machine.run(time_ps);
            let (Program { layout, netlist, .. }, cells) =
                (self.machine.program(), self.machine.cells());
            for (changes, &log) in self.changes.iter_mut().zip(&layout.logs) {
                let entries = cells[log + 1..][..2 * cells[log] as usize].chunks_exact(2);
                changes.extend(entries.map(|entry| Change { edge: entry[0], value: entry[1] }));
            }
            if let Some(&log) = layout.logs.get(self.changes.len()) {
                let mut entries = cells[log + 1..][..2 * cells[log] as usize].chunks_exact(2);
                while let Some(head) = entries.next() {
                    let values = &mut entries.by_ref().map(|entry| entry[1]);
                    netlist.formats[head[0] as usize].print(&mut self.printed, head[1], values);
                }
            }
            if stopped_for & status::COLLISION != 0 {
                let memory = netlist.memories[cells[layout.collision] as usize].path.clone();
                return Err(Error::Collision { memory, time_ps: cells[layout.collision + 1] });
            } else if stopped_for == 0 {
                break;
            }
            self.surveyors.iter_mut().for_each(|surveyor| surveyor.attend(&mut self.machine));
        }
        checks::look_at(&self.traps, self.netlist(), self.words()).inspect_err(|_| {
            let sprung: Vec<_> = self.traps.iter().map(|trap| trap.first_word).collect();
            sprung.into_iter().for_each(|word| self.overwrite(word, 0));
        })
    }

    pub(super) fn timing(&self, clock: ClockId) -> ClockTiming {
        self.machine.program().timings[clock]
    }

    /// The value of each word, and more besides.
    pub(super) fn words(&self) -> &[u64] {
        self.machine.cells()
    }

    /// The circuit that it runs.
    pub fn netlist(&self) -> &Netlist {
        &self.machine.program().netlist
    }

    /// How much work it has skipped so far.
    pub fn shortcuts(&self) -> Shortcuts {
        let (Program { layout, domains, .. }, cells) = (self.machine.program(), self.words());
        let bursts = (0..domains.len()).flat_map(|clock| self.machine.bursts(clock));
        Shortcuts {
            tracked_edges: cells[layout.tracked_edges],
            burst_edges: cells[layout.burst_edges],
            leapt_edges: cells[layout.leapt_edges],
            burst_nodes: bursts.map(burst::Burst::size_nodes).sum(),
            jumped_edges: cells[layout.jumped_edges],
            lapped_edges: cells[layout.lapped_edges],
            ahead_edges: cells[layout.ahead.edges],
            most_processes: domains.iter().map(|domain| domain.tasks.len()).max().unwrap_or(0),
        }
    }

    /// The time now.
    pub fn time_ps(&self) -> u64 {
        self.words()[self.machine.program().layout.now_ps]
    }

    /// Hands over what the design has printed since the last call.
    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.printed)
    }

    /// Hands over what a [`Setup::watch`] has seen since the last call. Watches count from 0.
    ///
    /// # Panics
    ///
    /// If there is no such watch.
    pub fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        let room = Vec::with_capacity(self.changes[watch].len());
        std::mem::replace(&mut self.changes[watch], room)
    }
}

/// The word that holds an input, once `value` is known to fit it.
fn input_word(netlist: &Netlist, input: &str, value: u64) -> Result<WordId, Error> {
    let inputs = || netlist.words.iter().enumerate().filter(|(_, word)| word.clock.is_none());
    let at = |path: &str| inputs().find(|(_, word)| word.path == path);
    let Some((id, _)) = at(input).or_else(|| at(&netlist.signal(input)?.path)) else {
        return Err(lacks(&netlist.name, "input", input, inputs().map(|(_, word)| &word.path)));
    };
    match netlist.words[id].width {
        width if value > mask(width) => {
            Err(Error::Usage(format!("{value} does not fit the {width} bits of {input}")))
        }
        _ => Ok(id),
    }
}
