//! Lowers rust-hdl blocks to a typed netlist, checks it, and writes Verilog that can be read.
//!
//! rust-hdl's own Verilog differs silently from its simulation on ordinary expressions. Here a
//! block means what its Rust means, or is refused by name. State lives in four primitives:
//! [`Register`], [`Ram`], [`Rom`] and [`Synchronizer`].
//!
//! Blocks are written with [`#[block]`](macro@prelude::block) and [`#[logic]`](macro@prelude::logic),
//! which the manual's `docs/blocks.md` teaches. Those in [rust-hdl's own form](hdl_gen) nest with them.
//!
//! # Limits
//!
//! Numbers are 1 to 64 bits wide. Clocks come from inputs of the top block, and only rising edges
//! count. There are no `InOut` signals. Where Rust would panic, the circuit goes on: a bit past the
//! end of a word is 0, and an index past the end of an array reads its last item.

// The macros name this crate by its path, here too.
extern crate self as dino_netlist;

#[doc(hidden)]
#[allow(missing_docs)]
pub mod about;
pub mod check;
mod design;
mod error;
#[allow(missing_docs)]
pub mod flat;
#[doc(hidden)]
#[allow(missing_docs)]
pub mod form;
pub mod hdl_gen;
#[allow(missing_docs)]
mod ir;
pub mod listing;
mod lower;
mod primitives;
mod typed;
mod verilog;

/// The manual's page on blocks, so that its examples are tested.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/blocks.md")]
struct Manual;

pub use design::{Design, MemorySize};
pub use error::{Error, Fault};
pub use flat::Logged;
pub use form::{Array, without_checks};
pub use ir::{Direction, Port};
pub use primitives::{Parameter, Ram, Register, Rom, Synchronizer, several};
pub use typed::{Carried, Enumerated, Field, Fields};

/// Everything that a file of blocks needs: rust-hdl's prelude, our primitives and our macros.
pub mod prelude {
    pub use crate::hdl_gen::bit_cast_signed;
    pub use crate::{
        Array, Parameter, Ram, Register, Rom, Synchronizer, comment, dff_setup, several,
    };
    pub use dino_macros::{Documented, block, circuit, function, logic, value};
    pub use rust_hdl_core::prelude::*;
}
