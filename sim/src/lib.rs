//! A compiled, clock-exact simulator for rust-hdl circuits, and a test bench for the dino game.
