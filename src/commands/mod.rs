//! One module for each subcommand, with its `Args` and its `run`.

pub mod config;
pub mod generate;
pub mod sim;
pub mod switches;
