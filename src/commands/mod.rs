//! One module for each subcommand, with its `Args` and its `run`.

pub mod boards;
pub mod bridge;
pub mod build;
pub mod config;
pub mod generate;
pub mod play;
pub mod recordings;
pub mod sensor;
pub mod sim;
pub mod sprites;
pub mod switches;
