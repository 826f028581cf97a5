//! The game's circuit against its rules: see `docs/testing.md`.

mod agreement;
mod model;
mod support;
