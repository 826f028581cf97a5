//! Carries names, constants and comments from rust-hdl source into generated Verilog.
