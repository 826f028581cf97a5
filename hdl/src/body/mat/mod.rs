//! The pressure mat and its wristband.
//!
//! ```text
//!   A  B    forward: left foot, right foot
//!    C      on the spot
//!   D  E    backward
//! ```
//!
//! The rules for each move are from Yao Chenyu, Shi Yunyang and Leng Mingxin's paper on a
//! body-sensing controller for PC games. They compare each zone with W, the player's weight.

mod calibrator;
mod footwork;
mod hx711;
mod lane;
mod pressure_mat;
mod wristband;
mod zone;

pub use hx711::Hx711Timing;
pub use pressure_mat::PressureMat;
pub use wristband::Wristband;

use dino_netlist::prelude::*;

pub const ZONES: usize = 5;

/// The top 16 bits of a reading, less those of the empty zone.
type Weight = Bits<16>;
const COUNTS_PER_WEIGHT: u64 = 256;

/// What a zone bears, against the player's weight W.
#[value]
pub enum Pressure {
    /// Under W/4, which the rules call zero.
    Empty,
    /// Up to W.
    Touched,
    /// Over W.
    Heavy,
    /// 2W or more.
    Stamped,
}
