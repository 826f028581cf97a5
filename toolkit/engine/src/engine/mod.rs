//! Compiles any design to native code and runs it. It knows nothing of the game.
//!
//! ```
//! use dino_netlist::{Design, prelude::*};
//! use dino_engine::engine::{Engine, Setup};
//!
//! #[derive(LogicBlock, Default)]
//! struct Accumulator {
//!     pub clock: Signal<In, Clock>,
//!     pub amount: Signal<In, Bits<32>>,
//!     total: Register<Bits<32>>,
//! }
//!
//! impl Logic for Accumulator {
//!     #[hdl_gen]
//!     fn update(&mut self) {
//!         dff_setup!(self, clock, total);
//!         self.total.d.next = self.total.q.val() + self.amount.val();
//!     }
//! }
//!
//! let design = Design::lower(&Accumulator::default(), "accumulator")?;
//! let mut engine = Engine::new(&design, &Setup::default())?;
//! engine.set("amount", 3)?;
//! engine.step("clock", 1000)?;
//! assert_eq!(engine.peek("total")?, 3000);
//! # Ok::<(), dino_engine::Error>(())
//! ```
//!
//! # How it is fast
//!
//! Each clock's logic becomes a loop in machine code. Four things then remove work, and none
//! changes a result. [`Setup::without_skipping`] turns them all off, for comparison.
//!
//! 1. A block runs only if something that it reads has changed (`plan`).
//! 2. A clock at whose edge nothing changes sleeps until an input or another clock wakes it, and
//!    one at whose edges only counters move jumps to their next event (`counters`).
//! 3. A busy clock runs in bursts, compiled for the few words that change most (`burst`).
//! 4. Conditions are branches, so a value is worked out only when it is used (`codegen`).

mod burst;
mod checks;
mod codegen;
mod counters;
mod layout;
mod machine;
mod pacing;
mod plan;
mod program;
mod schedule;
mod setup;
mod specialize;
mod trace;

pub use setup::{Change, ClockTiming, Setup};
pub(crate) use setup::{clock_named, node_named};
pub(crate) use trace::Tracer;

use crate::Error;
use dino_netlist::Design;
use dino_netlist::flat::{Netlist, NodeId, WordId, mask};
use program::Program;
use schedule::Scheduler;
use std::collections::HashMap;

/// A running circuit. Inputs start at 0 and registers at their power-up values.
///
/// Signals go by their paths in the Verilog, such as `game.dino.y`. Time is in picoseconds.
pub struct Engine {
    scheduler: Scheduler,
    /// For each signal that has been peeked at, the nodes to work out, ending with its own.
    cones: HashMap<String, Vec<NodeId>>,
    node_values: Vec<u64>,
    traps: Vec<checks::Trap>,
}

impl Engine {
    /// Compiles `design`.
    ///
    /// # Errors
    ///
    /// If `setup` names something that the design lacks, or Cranelift does not know this machine.
    pub fn new(design: &Design, setup: &Setup) -> Result<Self, Error> {
        let mut netlist = if setup.checks {
            design.flatten_with_checks(setup.skips)
        } else {
            design.flatten(setup.skips)
        };
        let timings = setup.timings(&netlist)?;
        let watches = setup.add_watches(&mut netlist)?;
        let traps = checks::add_traps(&mut netlist);
        let node_values = vec![0; netlist.graph.ids().len()];
        let scheduler = Scheduler::new(Program::new(netlist, watches, setup.skips)?, &timings)?;
        Ok(Self { scheduler, cones: HashMap::new(), node_values, traps })
    }

    /// Drives an input from now on. A negative number is given in two's complement at its width.
    ///
    /// # Errors
    ///
    /// If there is no such input, or `value` is too wide for it.
    pub fn set(&mut self, input: &str, value: u64) -> Result<(), Error> {
        let word = input_word(self.netlist(), input, value)?;
        self.scheduler.set_input(word, value);
        Ok(())
    }

    /// The value that any port, register or local signal has now.
    ///
    /// # Errors
    ///
    /// If there is no such signal.
    pub fn peek(&mut self, path: &str) -> Result<u64, Error> {
        if !self.cones.contains_key(path) {
            let cone = self.netlist().graph.cone([setup::node_named(self.netlist(), path)?]);
            self.cones.insert(path.into(), cone);
        }
        let cone = &self.cones[path];
        self.scheduler.netlist().graph.evaluate(
            cone,
            self.scheduler.words(),
            &mut self.node_values,
        );
        Ok(cone.last().map_or(0, |node| self.node_values[node.index()]))
    }

    /// Runs until just after the next `edges` rising edges of `clock`. Other clocks run alongside.
    ///
    /// # Errors
    ///
    /// If there is no such clock, or as for [`Self::run_until`].
    pub fn step(&mut self, clock: &str, edges: u64) -> Result<(), Error> {
        let timing = self.scheduler.timing(setup::clock_named(self.netlist(), clock)?);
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
        self.scheduler.run_until(time_ps).map_err(|collision| Error::Collision {
            memory: self.netlist().memories[collision.memory].path.clone(),
            time_ps: collision.time_ps,
        })?;
        checks::look_at(&self.traps, self.netlist(), self.scheduler.words()).inspect_err(|_| {
            self.traps.iter().for_each(|trap| self.scheduler.overwrite(trap.first_word, 0));
        })
    }

    /// Every input and register, for [`Self::restore`].
    #[doc(hidden)]
    pub fn snapshot(&self) -> Vec<u64> {
        self.scheduler.words()[..self.netlist().words.len()].to_vec()
    }

    /// Puts the inputs and registers back. Time goes on, and memories keep what they hold.
    ///
    /// # Panics
    ///
    /// Unless it was set up [without skipping](Setup::without_skipping).
    #[doc(hidden)]
    pub fn restore(&mut self, snapshot: &[u64]) {
        self.scheduler.set_words(snapshot);
    }

    #[doc(hidden)]
    pub fn netlist(&self) -> &Netlist {
        self.scheduler.netlist()
    }

    /// For this crate's own tests, and no promise.
    #[doc(hidden)]
    pub fn shortcuts(&self) -> schedule::Shortcuts {
        self.scheduler.shortcuts
    }

    /// The time now.
    pub fn time_ps(&self) -> u64 {
        self.scheduler.now_ps()
    }

    /// Hands over what a [`Setup::watch`] has seen since the last call. Watches count from 0.
    ///
    /// # Panics
    ///
    /// If there is no such watch.
    pub fn take_changes(&mut self, watch: usize) -> Vec<Change> {
        self.scheduler.take_changes(watch)
    }
}

/// The word that holds an input, once `value` is known to fit it.
fn input_word(netlist: &Netlist, input: &str, value: u64) -> Result<WordId, Error> {
    let mut inputs = netlist.words.iter().take_while(|word| word.clock.is_none());
    let Some(id) = inputs.position(|word| word.path == input) else {
        return Err(Error::Usage(format!("{} has no input called {input}", netlist.name)));
    };
    match netlist.words[id].width {
        width if value > mask(width) => {
            Err(Error::Usage(format!("{value} does not fit the {width} bits of {input}")))
        }
        _ => Ok(id),
    }
}
