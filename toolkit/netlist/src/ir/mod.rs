//! The design as the designer structured it: modules of typed signals and `if`/`case` statements.
//! The Verilog is written from this, and the flat netlist is made from it.

mod check;
mod expr;
mod meaning;
mod module;
mod names;
mod operator;
mod port;
mod shape;
mod source;
mod spelling;
mod statement;

pub use check::{Check, Claim};
pub use expr::{Expr, ExprKind, SignalId};
pub use meaning::Meaning;
pub use module::{Instance, Kind, Memory, MemoryPort, Module, Notes, Origin, Role, Signal};
pub use names::Names;
pub use operator::{BinaryOp, UnaryOp, mask, sign_extend};
pub use port::{Direction, Port};
pub use shape::{Leaf, Shape, bits_for_discriminants, constant};
pub use source::{Probe, Site, SourceFile};
pub use spelling::Spelling;
pub use statement::{Case, Statement, assignments_to, for_each_read};
