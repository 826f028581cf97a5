//! The dino game as a digital circuit, in rust-hdl.

mod board;
pub mod body;
mod video;

pub use board::BoardBlock;
pub use video::mode::{Axis, VideoMode};
