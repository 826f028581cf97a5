//! The design with its hierarchy dissolved: words of state, one graph of logic over them, and what
//! each clock edge does. Simulators read this.

mod crossings;
mod flatten;
mod graph;
mod netlist;
mod simplify;

pub use crate::ir::{BinaryOp, Meaning, Names, UnaryOp, mask, sign_extend};
pub(crate) use crossings::check_crossings;
pub(crate) use flatten::flatten;
pub use graph::{Graph, Node, NodeId, WordId};
pub use netlist::{Access, Action, ClockId, Logged, Memory, NamedSignal, Netlist};
pub use netlist::{PlacedCheck, Process, Word};
