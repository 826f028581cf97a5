//! Three implementations check each other: rust-hdl's simulator, the engine, and Icarus.

mod bursts;
mod checks;
mod form;
mod icarus;
mod large;
mod meaning;
mod memories;
mod names;
mod random_block;
mod random_lean;
mod random_netlists;
mod snapshots;
mod wasm;
