//! Quartus, Vivado and nextpnr projects for the dino game, and its Verilog testbench.
//!
//! The boards and their tools know nothing of the game, and come from [`dino_boards`].

mod testbench;

pub use dino_boards::{
    Board, Builder, Clocks, Flasher, Overwrite, Progress, Project, Report, ToolError, WriteError,
};
pub use testbench::Testbench;
