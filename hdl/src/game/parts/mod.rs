//! The blocks that the elements are made of.

pub mod collision;
pub mod decimal;
pub mod drifter;
pub mod gap;
pub mod jump;
pub mod obstacle;
pub mod overlap;
pub mod random;
pub mod remainder;
pub mod spawner;
