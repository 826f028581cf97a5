//! The dino game as a digital circuit, in rust-hdl.

mod video;

pub use video::mode::{Axis, VideoMode};
