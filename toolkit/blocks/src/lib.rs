//! Circuit blocks that know nothing of any one game.

mod board;

pub use board::BoardBlock;
