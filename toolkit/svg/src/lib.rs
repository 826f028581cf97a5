//! Stands in for `svg` 0.10, which rust-hdl-core depends on and never uses.
//!
//! The real one has code that a future Rust will refuse (rust-lang/rust issue 79813). Cargo reads
//! `[patch]` only from the workspace being built, so an install from a registry still gets it.
