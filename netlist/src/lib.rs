//! Lowers rust-hdl blocks to a typed netlist, checks it and writes readable Verilog.
