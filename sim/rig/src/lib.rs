//! Runs any video design a frame at a time, on the engine or under Verilator.
//!
//! A [`Rig`] gives it clocks, a reset, the presses of a [`Script`], and a monitor on its pins.
//! [`output`] writes what comes out: frames, animations, sound, logs and waveforms.

mod back_end;
mod error;
mod frame;
mod lockstep;
mod monitor;
pub mod output;
mod rig;
mod script;
mod shot;
pub mod trial;
mod verilator;
pub mod yosys;

pub use back_end::{BackEnd, EngineChoice};
pub use error::Error;
pub use frame::Frame;
pub use rig::{Checkpoint, Rig, RigOptions, Timetable, stand_in::StandIn};
pub use script::{Script, ScriptText};
pub use shot::Shot;
pub use verilator::Verilator;
