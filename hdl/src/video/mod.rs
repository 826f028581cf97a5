//! From render slots to the video pins.

pub(crate) mod mode;
