//! Simulates rust-hdl circuits exactly, on every clock edge, and fast.

pub mod engine;
mod error;

pub use error::Error;
