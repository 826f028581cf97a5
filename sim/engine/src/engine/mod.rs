//! Compiles any design to native code and runs it. It knows nothing of the game.
//!
//! ```
//! use dino_netlist::{Design, prelude::*};
//! use dino_engine::engine::{Engine, Setup};
//!
//! #[block]
//! struct Accumulator {
//!     pub amount: In<Bits<32>>,
//!     total: Register<Bits<32>>,
//! }
//!
//! #[logic]
//! impl Accumulator {
//!     fn logic() {
//!         next.total += amount;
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
//! Each clock's logic becomes a loop in machine code, and so does the choice of which clock runs
//! next. Five things then remove work, and none changes a result. [`Setup::without_skipping`] turns
//! them all off, for comparison.
//!
//! 1. A block runs only if something that it reads has changed (`plan`).
//! 2. A clock at whose edge nothing changes sleeps until an input or another clock wakes it, and
//!    one at whose edges only counters move jumps to their next event (`counters`). A stretch that
//!    ends as it began is copied (`codegen/laps`).
//! 3. A busy clock runs in bursts, compiled for the few words that change most (`burst`), and
//!    runs ahead of another clock while neither can affect the other (`codegen/run_ahead`).
//! 4. A burst leaps over the edges at which those words only go on counting (`leap`).
//! 5. Conditions are branches, so a value is worked out only when it is used (`codegen`).

mod burst;
mod checks;
mod code;
mod codegen;
mod counters;
mod factor;
mod fence;
mod hindrances;
mod layout;
mod leap;
mod machine;
mod memories;
mod motion;
mod native;
mod outline;
mod plan;
mod program;
mod running;
mod setup;
mod snapshot;
mod specialize;
mod survey;
mod trace;
mod unroll;
mod wasm;

pub use hindrances::Hindrance;
pub use running::{Engine, Shortcuts};
pub use setup::{Change, ClockTiming, Setup};
pub use setup::{clock_named, node_named};
pub use snapshot::Snapshot;
pub use trace::Tracer;

pub use wasm::Wasm;
