//! FPGA boards as data, and Quartus, Vivado and nextpnr projects for the dino game.
