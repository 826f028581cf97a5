//! What a video design is, to the simulator, the window and the boards. All of them read this one
//! description. `docs/your-own-design.md` has the contract.
//!
//! ```
//! use dino_video::VideoMode;
//!
//! let mode = VideoMode::standard("800x600").unwrap();
//! assert_eq!((mode.horizontal.total(), mode.vertical.total()), (1056, 628));
//! ```

mod controls;
mod design;
mod devices;
mod log;
mod mode;
pub mod names;
mod pages;
mod pin;
mod pins;
mod setting;
mod turns;
mod verilog;

pub use controls::{Control, Presses};
pub use design::{DesignError, VideoDesign};
pub use devices::{Device, PinEvent};
pub use log::Column;
pub use mode::{Axis, VideoMode};
pub use pages::Pages;
pub use pin::{Kind, Pin};
pub use pins::Pins;
pub use setting::{Choice, Setting};
pub use turns::Turns;
pub use verilog::{InnerWire, Link, MadeClock, OwnBit, OwnInstance, OwnPort, Vendor, Verilog};
