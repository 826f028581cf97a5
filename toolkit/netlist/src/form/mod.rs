//! What `#[logic]` expands to. Nothing here is a stable interface.
//!
//! A block's logic becomes one Rust function over [`Wire`]s, which is run in two ways.
//!
//! - For rust-hdl's simulator it *calculates*: each wire holds its value, a choice enters one arm,
//!   and the writes go to the block's signals.
//! - For the lowering it *records*: each wire names a `Node`, a choice enters every
//!   arm, and the writes become statements. The values mean nothing then.
//!
//! Rust checks the types of that function, so widths that disagree do not compile.

mod choice;
mod clock;
mod operators;
mod place;
pub(crate) mod record;
mod wire;
mod write;

pub use crate::check::Claim;
pub use crate::ir::Spelling;
pub use crate::primitives::tag::word_of;
pub use choice::{Choice, Table};
pub use clock::{Clocked, Member, Unclocked, describe_clock, drive_clock};
pub use operators::*;
pub(crate) use place::address_of;
pub use place::{Reach, Settle};
pub use record::{Call, is_recording, mark};
pub use wire::*;
pub use write::{Open, Writes, register};

use rust_hdl_core::prelude::{BlackBox, Block, Verilog};

/// A block's fields. `#[block]` writes this.
pub trait Members {
    fn each(&self, visit: &mut dyn FnMut(&str, &dyn Block));
    fn each_mut(&mut self, visit: &mut dyn FnMut(&mut dyn Block));
    /// Gives each field its clock, and makes each register hold.
    fn pass_clocks_on(&mut self);
    fn describe_clocks(&self);
}

/// A block's logic. `#[logic]` writes this.
pub trait Behaviour: Members + Sized {
    fn run<'w>(&self, writes: &mut Writes<'w, Self>)
    where
        Self: 'w;
}

/// `Logic::update`.
pub fn update<B: Behaviour>(block: &mut B) {
    let mut writes = Writes::default();
    block.run(&mut writes);
    block.pass_clocks_on();
    writes.apply(block);
}

/// `Logic::connect`, which tells rust-hdl what the block drives on any path.
pub fn connect<B: Behaviour>(block: &mut B) {
    let mut writes = Writes::default();
    record::during(|| block.run(&mut writes));
    block.pass_clocks_on();
    writes.connect(block);
}

/// `Logic::hdl`. What that returns cannot hold a record, so the lowering fetches it next.
pub fn describe<B: Behaviour>(block: &B) -> Verilog {
    record::leave(record::during(|| {
        block.describe_clocks();
        block.run(&mut Writes::default());
    }));
    Verilog::Blackbox(BlackBox { name: "dino logic".into(), code: String::new() })
}
