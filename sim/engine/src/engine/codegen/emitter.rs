//! The state of writing one function, and its control flow.

use super::sharing::Sharing;
use crate::engine::code::{Arithmetic, Function, Label, Local, Step, Value};
use crate::engine::memories::Memories;
use crate::engine::plan::Domain;
use crate::engine::program::Program;
use dino_netlist::flat::{ClockId, Graph, NodeId, WordId};
use std::collections::HashMap;

/// A function's [`Emitter::branch_budget`], for each node that it has.
pub const BRANCHING_PER_NODE: usize = 20;

#[derive(Clone, Copy)]
pub enum Style {
    /// Runs every process at every edge, with no shortcuts.
    Plain,
    /// Runs the reaction, whose argument is the time.
    Reaction,
    /// Runs the dirty processes.
    Tracked,
    /// Runs a burst's loop, which jumps to this label to give up an edge.
    Burst(Label),
}

pub struct Emitter<'a> {
    pub code: Function,
    pub program: &'a Program,
    /// The program's, or a burst's own.
    pub graph: &'a Graph,
    pub clock: ClockId,
    pub style: Style,
    /// The dirty bit of the task being emitted, if one is.
    pub task_bit: u64,
    /// Whether a load may follow a store, in the edge being emitted.
    pub queues_stores: bool,
    /// The number of the edge being run.
    pub edge: Local,
    /// The bits of `status` raised by this edge.
    pub status: Local,
    /// The dirty bits for the next edge.
    pub dirty_next: Local,
    /// In a burst, the value of each hot word before this edge.
    pub resident: HashMap<WordId, Local>,
    /// The value of each word after this edge, as far as its process has got.
    pub next: HashMap<WordId, Local>,
    /// The step that each counter is taking.
    pub steps: HashMap<WordId, Local>,
    /// The nodes worked out on the way to this point, oldest first.
    pub known: Vec<NodeId>,
    /// Where each of them is, by its index.
    pub locals: Vec<Option<Local>>,
    /// How many more nodes may be emitted before muxes stop being branches.
    pub branch_budget: usize,
    pub sharing: Sharing,
    /// While a leap is being measured, the most turns that it may yet have.
    pub leap_room: Option<Local>,
}

impl<'a> Emitter<'a> {
    pub fn new(program: &'a Program, clock: ClockId) -> Self {
        let mut code = Function::new();
        let [edge, status, dirty_next] = [0; 3].map(|zero| code.local(zero));
        let (resident, next, steps, known, locals) = Default::default();
        let size_nodes = program.domains.get(clock).map_or(0, |domain| domain.size_nodes);
        Self {
            code,
            program,
            graph: &program.netlist.graph,
            task_bit: 0,
            queues_stores: true,
            clock,
            style: if program.skips { Style::Tracked } else { Style::Plain },
            edge,
            status,
            dirty_next,
            resident,
            next,
            steps,
            known,
            locals,
            sharing: Sharing::default(),
            leap_room: None,
            branch_budget: if program.skips { BRANCHING_PER_NODE * size_nodes } else { 0 },
        }
    }

    /// Emits `body`, which may jump to its end. What it works out is forgotten afterwards.
    pub fn block(&mut self, body: impl FnOnce(&mut Self, Label)) {
        self.scope(Step::Block, body);
    }

    /// Emits `body`, which may jump to its start.
    pub fn repeat(&mut self, body: impl FnOnce(&mut Self, Label)) {
        self.scope(Step::Loop, body);
    }

    pub fn scope(&mut self, kind: Step, body: impl FnOnce(&mut Self, Label)) {
        let (known_before, label) = (self.known.len(), self.code.open(kind));
        body(self, label);
        self.code.close();
        for forgotten in self.known.drain(known_before..) {
            self.locals[forgotten.index()] = None;
        }
    }

    /// Emits `body` to run if `test` is not 0.
    pub fn when(&mut self, test: impl Into<Value>, body: impl FnOnce(&mut Self)) {
        self.block(|emitter, after| {
            emitter.code.jump_if(test.into().equals(0), after);
            body(emitter);
        });
    }

    pub fn domain(&self) -> &'a Domain {
        &self.program.domains[self.clock]
    }

    pub fn memories(&self) -> &'a Memories {
        &self.domain().memories
    }

    pub fn raise(&mut self, flags: Local, bits: impl Into<Value>) {
        self.code.set(flags, flags | bits);
    }
}
