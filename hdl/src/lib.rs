//! The dino game as a digital circuit, in rust-hdl.

pub mod body;
mod video;

pub use video::mode::{Axis, VideoMode};
