use crate::Frame;
use std::ops::Range;

/// All that came out during one frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shot {
    /// Frames count from 0.
    pub number: u64,
    /// From this frame's first pixel to the next frame's, in picoseconds since frame 0's.
    pub span_ps: Range<u64>,
    /// The picture.
    pub frame: Frame,
    /// What the signals that were asked for held at its first pixel.
    pub values: Vec<u64>,
    /// Each time in `span_ps` at which the sound pin changed, and its new level.
    pub buzzer: Vec<(u64, bool)>,
    /// Its level before the first of those.
    pub buzzer_starts_high: bool,
    /// What its Verilog printed.
    pub printed: String,
}
