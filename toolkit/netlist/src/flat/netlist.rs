//! Words of state, memories, and what each clock edge does to them.

use super::graph::{Graph, NodeId, WordId};
use super::{Action, Format};
use crate::ir::{Check, Meaning, Role};
use std::sync::Arc;

/// An index into [`Netlist::clocks`].
pub type ClockId = usize;

/// Before a clock's name, this names the clock that rises when that one falls.
pub const FALLING: &str = "negedge ";

/// A whole design, as simulators read it.
#[derive(Clone, Debug, Default)]
pub struct Netlist {
    pub name: String,
    /// The names of the clock inputs. At one instant, each sees what those before it have stored.
    pub clocks: Vec<String>,
    pub words: Vec<Word>,
    pub memories: Vec<Memory>,
    pub graph: Graph,
    pub processes: Vec<Process>,
    pub reaction: Reaction,
    pub formats: Vec<Format>,
    /// Every signal that the designer named, clocks apart, a block's own before its children's.
    pub signals: Vec<NamedSignal>,
    pub(crate) logged: Vec<Logged>,
    /// Each assertion and assumption of each instance, if they were asked for.
    pub checks: Vec<PlacedCheck>,
}

impl Netlist {
    /// A signal answers to its path in the Verilog, and to that in the Rust: `cells[3].x`.
    pub fn signal(&self, path: &str) -> Option<&NamedSignal> {
        self.signals.iter().find(|signal| signal.path == path).or_else(|| {
            let dotted = path.replace('[', ".").replace(']', "").replace("r#", "");
            self.signals.iter().find(|signal| signal.rust_path == dotted)
        })
    }
}

/// A check of one instance.
#[derive(Clone, Debug)]
pub struct PlacedCheck {
    pub check: Check,
    /// The instance's path, from the top module's name down.
    pub instance: String,
    /// Its block is one that the toolkit offers.
    pub is_toolkit: bool,
    pub is_broken: NodeId,
    pub clocks: Vec<ClockId>,
    /// What it reads, under the names that its block has for them.
    pub reads: Vec<NamedSignal>,
}

/// An input, a register, or the read data of a memory.
#[derive(Clone, Debug)]
pub struct Word {
    pub path: String,
    pub width: u32,
    pub initial: u64,
    /// An input has none.
    pub clock: Option<ClockId>,
    pub(crate) role: Role,
    /// It is an input that may change at any time.
    pub(crate) is_asynchronous: bool,
    /// The lines that decide its value, and what each reads.
    pub(crate) origins: Vec<(Arc<str>, Vec<NodeId>)>,
}

impl Word {
    pub fn new(path: String, width: u32, clock: Option<ClockId>) -> Self {
        let (role, origins) = (Role::Plain, Vec::new());
        Self { path, width, initial: 0, clock, role, is_asynchronous: false, origins }
    }
}

/// A RAM or a ROM.
#[derive(Clone, Debug)]
pub struct Memory {
    pub path: String,
    pub width: u32,
    /// An address has just the bits that so many words need.
    pub depth: usize,
    /// Its first words at power-up. The rest are 0.
    pub contents: Option<Arc<[u64]>>,
    pub is_rom: bool,
    /// The register that alone loads from it, if it is a block's. That comes before any store.
    pub read_data: Option<WordId>,
}

/// What follows at once, with no clock's edge, when an input or another clock's word changes. An
/// asynchronous reset is such a thing.
#[derive(Clone, Debug, Default)]
pub struct Reaction {
    /// The actions are run when any of these words differs from its copy, and they set the copies.
    pub stimuli: Vec<(WordId, WordId)>,
    /// They may set any clock's words.
    pub actions: Vec<Action>,
}

/// What one block does at an edge of one clock. Every node sees the state from before the edge.
#[derive(Clone, Debug)]
pub struct Process {
    pub clock: ClockId,
    pub actions: Vec<Action>,
}

/// A signal that the designer named.
#[derive(Clone, Debug)]
pub struct NamedSignal {
    /// Instance names and then its own, joined by dots, as in the Verilog.
    pub path: String,
    /// The same in the names of the Rust, with a dot before each field and each index.
    pub rust_path: String,
    pub node: NodeId,
    pub meaning: Meaning,
}

/// A signal or a child that `#[log(name)]` marks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Logged {
    /// Its column. Each field of a struct has its own, such as `speed_whole`.
    pub name: String,
    /// Where it is, below the top module.
    pub path: String,
    /// Its width and its meaning, unless it is a child.
    pub signal: Option<(u32, Meaning)>,
}
