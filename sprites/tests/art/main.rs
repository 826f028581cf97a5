//! The crate, as the circuit and an artist use it.

mod atlas;
mod chrome;
mod colours;
mod manifest;
mod palette;
mod sheets;
mod support;
