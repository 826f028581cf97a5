//! Everything that a video design of your own may use. `docs/your-own-design.md` walks through one.
//!
//! Write it with the [`prelude`] and the [`blocks`]. Then [`main`] gives it every command, or [`run`]
//! does for a [`Blueprint`], which can also have settings, devices and commands of its own.

mod blueprint;
mod commands;
pub mod console;
mod debug;
pub mod interrupt;
mod program;
mod session;
mod settings;
pub mod testing;
mod verilog_flags;

// To write a circuit.
pub use dino_blocks::{self as blocks, art};
pub use dino_netlist::{Design, prelude};
pub use dino_video::{Axis, VideoMode};

// To make a program of it.
pub use anyhow::Result;
pub use blueprint::{Blueprint, Hookup};
pub use dino_boards::{Board, Clocks};
pub use dino_files::InputError;
pub use dino_video::{Column, Device, Pages, PinEvent, Setting, Turns, VideoDesign};
pub use program::{main, run, run_line, try_main};
pub use settings::Chosen;

/// The version of clap that [`Blueprint::command_line`] takes.
pub use clap;

/// To run a block with clocks and watches of your own, by the names of its signals.
pub mod engine {
    pub use dino_engine::Error;
    pub use dino_engine::engine::{Change, ClockTiming, Engine, Setup, Snapshot};
}

/// To add to what `prove` does, or to prove a block in a test.
pub mod proofs {
    pub use crate::commands::prove::{Args as Options, Outcome, Proofs, Verdict, settle};
}

/// To write files from a command of your own, whole and without losing anybody's work.
pub mod files {
    pub use dino_files::{Keepsake, check_outputs, prepare_file, prepare_folder, write_whole};
}
