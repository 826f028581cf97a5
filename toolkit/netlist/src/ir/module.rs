//! A module: its signals, memories and children.

use super::{Check, Direction, Meaning, Probe, SignalId, SourceFile, Statement, assignments_to};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a register may do that others may not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Samples one bit of another clock.
    FirstStage,
    /// Gives a first stage time to settle.
    SecondStage,
    /// Samples a word of another clock while a handshake holds it still.
    Handshake,
}

impl Role {
    pub const ALL: [Role; 4] = [Role::Plain, Role::FirstStage, Role::SecondStage, Role::Handshake];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Input,
    Output,
    /// One of the designer's local signals.
    Wire,
    /// A wire that the lowering made, to name an intermediate value.
    Helper,
    /// Holds its value on the clocks when no statement assigns it.
    Register {
        clock: SignalId,
        initial: u64,
        role: Role,
    },
    /// Drives an input of an instance or a memory.
    ToChild,
    /// Driven by an output of an instance.
    FromChild,
    /// Driven by the read port of a memory.
    FromMemory,
    /// Nothing reads it, so it is not built.
    Removed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signal {
    /// A legal Verilog name, unique in its module.
    pub name: String,
    pub width: u32,
    pub meaning: Meaning,
    pub kind: Kind,
    pub doc: String,
    pub notes: Notes,
}

impl Signal {
    /// Which way it faces, if it is a port.
    pub fn direction(&self) -> Option<Direction> {
        match self.kind {
            Kind::Input => Some(Direction::Input),
            Kind::Output => Some(Direction::Output),
            _ => self.notes.is_output.then_some(Direction::Output),
        }
    }

    /// Whether statements give it its value, with no clock in between.
    pub fn is_combinational(&self) -> bool {
        matches!(self.kind, Kind::Output | Kind::Wire | Kind::Helper | Kind::ToChild)
    }
}

/// What the source says of a signal, beyond its logic.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Its path in the Rust, with a dot before each field and each index: `cells.3.x`.
    pub rust_name: String,
    /// It is built only if something reads it.
    pub is_optional: bool,
    /// It is one field of a struct.
    pub is_field: bool,
    /// It is a register that is an output too.
    pub is_output: bool,
    /// It is an input that may change at any time.
    pub is_asynchronous: bool,
    /// Only checks read it, so it is no part of the circuit.
    pub is_ghost: bool,
    pub check: Option<Check>,
    pub tags: BTreeMap<String, String>,
    pub log: Option<String>,
    /// The line that declares it, and then each line that decides its value.
    pub origins: Vec<Origin>,
}

/// A file and line, and the signals that are read there.
pub type Origin = (Arc<str>, Vec<SignalId>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryPort {
    pub clock: SignalId,
    pub enable: SignalId,
    pub address: SignalId,
    /// The fields of a word, lowest first.
    pub data: Vec<SignalId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memory {
    pub name: String,
    pub doc: String,
    pub width: u32,
    pub depth: usize,
    pub read: MemoryPort,
    /// A ROM has none.
    pub write: Option<MemoryPort>,
    /// What it holds at power-up, if that is promised, and the name of the file for that.
    pub contents: Option<Arc<[u64]>>,
    pub file: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub name: String,
    pub rust_name: String,
    pub doc: String,
    pub log: Option<String>,
    /// An index into the design's modules.
    pub module: usize,
    /// Pairs of a port of that module and a signal of this one.
    pub connections: Vec<(SignalId, SignalId)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Module {
    pub name: String,
    /// Its Rust type. Modules of one kind differ only by what they were built with.
    pub kind: String,
    pub doc: String,
    /// The files of its Rust.
    pub files: Arc<[SourceFile]>,
    /// In the order of their sites, if it was lowered with probes.
    pub probes: Vec<Probe>,
    /// It is one of the blocks that the toolkit offers, so no fault is put down to its lines.
    pub is_toolkit: bool,
    pub signals: Vec<Signal>,
    pub memories: Vec<Memory>,
    pub instances: Vec<Instance>,
    /// The last assignment that is reached wins.
    ///
    /// A wire's name means its final value, except in a value assigned to that same wire, where it
    /// means the value so far. So the statements for any one signal can be taken on their own.
    pub body: Vec<Statement>,
    /// The same for the ghosts.
    pub ghost_body: Vec<Statement>,
}

impl Module {
    pub fn clocks(&self) -> impl Iterator<Item = SignalId> {
        let is_clock = |it: &Signal| it.kind == Kind::Input && it.meaning == Meaning::Clock;
        (0..self.signals.len()).filter(move |&id| is_clock(&self.signals[id]))
    }

    /// Each check, with the name of its wire.
    pub fn checks(&self) -> impl Iterator<Item = (&str, &Check)> {
        self.signals.iter().filter_map(|signal| Some((&*signal.name, signal.notes.check.as_ref()?)))
    }

    /// The assignments to one signal, with the conditions and comments around them.
    pub fn logic_of(&self, id: SignalId) -> Vec<Statement> {
        if self.signals[id].kind == Kind::Removed {
            return Vec::new();
        }
        assignments_to(&self.body, &|target| target == id)
    }

    /// With its ghosts as a part of the circuit.
    pub fn with_checks(&self) -> Self {
        let mut whole = self.clone();
        whole.body.append(&mut whole.ghost_body);
        whole.signals.iter_mut().for_each(|signal| signal.notes.is_ghost = false);
        whole
    }

    /// With its ghosts in the circuit's place, and the circuit in theirs.
    pub fn checks_alone(&self) -> Self {
        let mut inverse = self.clone();
        std::mem::swap(&mut inverse.body, &mut inverse.ghost_body);
        inverse.signals.iter_mut().for_each(|signal| signal.notes.is_ghost ^= true);
        inverse
    }
}
