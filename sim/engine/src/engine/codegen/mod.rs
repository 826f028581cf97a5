//! Writes a program's functions: one for each clock's edges, one for each burst, one for the
//! reaction, and one that chooses which clock runs next.

mod actions;
mod burst_loop;
mod edges;
mod emitter;
mod laps;
mod memory;
mod reaction;
mod run_ahead;
mod schedule;
mod sharing;
mod sleep;
mod values;

pub use burst_loop::burst;
pub use edges::edges;
pub use reaction::reaction;
pub use schedule::schedule;
pub use values::observer;
