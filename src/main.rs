//! The `dino` command.

fn main() {}
