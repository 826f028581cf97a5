use dino_netlist::prelude::*;

/// About 5 ms of the prescaler's strobes.
const DEAF_STROBES: u64 = 15;

/// Cleans up a button without delaying it.
///
/// The first edge reaches `level` in three clocks. The pin is then ignored for 4.5 to 4.8 ms, while
/// it bounces. So a spike of one clock counts as a press, and contacts that bounce longer may too.
#[derive(LogicBlock, Documented, Default)]
pub struct Debouncer {
    pub clock: Signal<In, Clock>,
    pub strobe: Signal<In, Bit>,
    /// May change at any time.
    pub raw: Signal<In, Bit>,
    pub level: Signal<Out, Bit>,
    steady: Register<Bit>,
    deaf_strobes_left: Register<Bits<4>>,
    pin: Synchronizer,
}

#[circuit]
impl Logic for Debouncer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, steady, deaf_strobes_left);
        clock!(self, clock, pin);
        self.pin.raw.next = self.raw.val();
        self.level.next = self.steady.q.val();
        if self.deaf_strobes_left.q.val().any() {
            if self.strobe.val() {
                self.deaf_strobes_left.d.next = self.deaf_strobes_left.q.val() - 1;
            }
        } else if self.pin.settled.val() != self.steady.q.val() {
            self.steady.d.next = self.pin.settled.val();
            self.deaf_strobes_left.d.next = DEAF_STROBES.into();
        }
    }
}
