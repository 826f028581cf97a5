use dino_netlist::prelude::*;

/// Strobes a second. Six make a tone of 519 Hz, and fifteen outlast a button's bounces.
pub const STROBE_HZ: u64 = 3114;

/// The one free-running counter that a clock needs. Slow logic counts its strobes.
#[block]
pub struct Prescaler {
    /// On this clock.
    pub reset: In<bool>,
    /// High for one clock, 3,114 times a second.
    pub strobe: Out<bool>,
    last_count: Parameter<Bits<16>>,
    count: Register<Bits<16>>,
}

#[logic]
impl Prescaler {
    /// For a clock of this rate, up to 200 MHz.
    pub fn new(clock_hz: u64) -> Self {
        let last = (clock_hz + STROBE_HZ / 2) / STROBE_HZ - 1;
        Self { last_count: Parameter::new(last), count: Register::up_to(last), ..Self::default() }
    }

    fn logic() {
        strobe = count == last_count;
        next.count = if reset || strobe { 0 } else { count + 1 };
    }
}
