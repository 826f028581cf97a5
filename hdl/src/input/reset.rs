use dino_netlist::prelude::*;

/// The edges after `raw` falls at which `reset` is still high.
pub const RELEASE_CLOCKS: u64 = 6;

/// Turns the reset pin into a synchronous reset for one clock.
///
/// `reset` is also high for four clocks at power-up, so the pin may be tied low. A pulse on the pin
/// must last over one clock to be seen, and is stretched by three.
#[derive(LogicBlock, Documented, Default)]
pub struct ResetBridge {
    pub clock: Signal<In, Clock>,
    /// May change at any time.
    pub raw: Signal<In, Bit>,
    pub reset: Signal<Out, Bit>,
    /// Fills with ones from the bottom once the pin is low.
    calm: Register<Bits<4>>,
    pin: Synchronizer,
}

#[circuit]
impl Logic for ResetBridge {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, calm);
        clock!(self, clock, pin);
        self.pin.raw.next = self.raw.val();
        self.reset.next = !self.calm.q.val().get_bit(3);
        if self.pin.settled.val() {
            self.calm.d.next = 0.into();
        } else {
            self.calm.d.next = (self.calm.q.val() << 1) | 1;
        }
    }
}
