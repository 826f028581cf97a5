use dino_netlist::prelude::*;

/// The edges after `raw` falls at which `reset` is still high.
pub const RELEASE_CLOCKS: u64 = 6;

/// Turns the reset pin into a synchronous reset for one clock.
///
/// `reset` is also high for four clocks at power-up, so the pin may be tied low. A pulse on the pin
/// must last over one clock to be seen, and is stretched by three.
#[block]
pub struct ResetBridge {
    /// May change at any time.
    pub raw: In<bool>,
    /// Active high, on this clock.
    pub reset: Out<bool>,
    /// Fills with ones from the bottom once the pin is low.
    calm: Register<Bits<4>>,
    pin: Synchronizer,
}

#[logic]
impl ResetBridge {
    fn logic() {
        pin = In { raw };
        reset = !calm.bit(3);
        next.calm = if pin.settled { 0 } else { concat(calm[..3], true) };
    }
}
