//! What a video design is to the simulator and to the boards.

mod mode;

pub use mode::{Axis, VideoMode};
