//! One module for each subcommand, with its `Args` and its `run`.

pub mod boards;
pub mod build;
pub mod config;
pub mod generate;
pub mod sim;
pub mod sprites;
pub mod switches;
