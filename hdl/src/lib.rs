//! The dino game as a digital circuit, in rust-hdl.
