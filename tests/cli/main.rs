//! The `dino` command, run as a user runs it.

mod bad_input;
mod debugging;
mod designs;
mod faults;
mod formats;
mod game_parts;
mod lessons;
mod manual;
mod names;
mod new_games;
mod outputs;
mod projects;
mod proofs;
mod random_raster;
mod random_verilog;
mod settings;
mod skipping;
mod support;
mod through_yosys;
mod verdicts;
mod verilator;
mod verilog;
mod waves;
mod web;
#[cfg(target_os = "linux")]
mod window;
