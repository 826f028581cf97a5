//! FPGA boards as data, and Quartus, Vivado and nextpnr projects for any video design.
//!
//! A [`Board`] is read from a TOML file. Its PLL is solved for a video mode, giving [`Clocks`],
//! for which the circuit is made. A [`Project`] puts a top level, constraints and a build script
//! around that circuit, and a [`Builder`] runs the board's tools on it.
//!
//! ```
//! use dino_boards::{Board, Clocks};
//!
//! let board = Board::find("ulx3s-85f".as_ref())?;
//! let clocks = Clocks::solve(&board, board.default_mode())?;
//! assert_eq!((clocks.mode().name, clocks.pixel_hz()), ("1280x800-rb", 71_250_000));
//! # Ok::<(), dino_files::InputError>(())
//! ```

mod board;
mod builder;
mod clocks;
mod family;
mod fit;
mod flow;
mod import;
mod namesakes;
mod placement;
mod project;
mod readme;
mod tools;
mod top;
mod vendor;
pub mod verilog;

pub use board::Board;
pub use builder::{Builder, Flasher};
pub use clocks::Clocks;
pub use dino_files::{Overwrite, WriteError};
pub use import::{Imported, PinUse, Recognized};
pub use project::Project;
pub use tools::{Progress, Report, ToolError};
