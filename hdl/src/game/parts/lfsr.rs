use dino_netlist::prelude::*;

/// The CRC-32 polynomial, less its x^32. It is primitive, and dense enough to mix a seed quickly.
pub const POLYNOMIAL: u64 = 0x04c1_1db7;
/// Set in every seeded state, since a state of 0 would never change.
const NEVER_ZERO: u64 = 1 << 31;

/// A stream of random bits: a 32-bit Galois LFSR, which repeats after 2^32 − 1 shifts.
///
/// It moves only when asked, so the stream does not depend on how many clocks go by.
#[derive(LogicBlock, Documented, Default)]
pub struct Lfsr {
    pub clock: Signal<In, Clock>,
    /// Start again from `seed`. It must be high once before the first shift.
    pub load: Signal<In, Bit>,
    pub seed: Signal<In, Bits<27>>,
    /// Go on to the next bit.
    pub shift: Signal<In, Bit>,
    pub random_bit: Signal<Out, Bit>,
    state: Register<Bits<32>>,
}

#[circuit]
impl Logic for Lfsr {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state);
        self.random_bit.next = self.state.q.val().get_bit(31);
        if self.load.val() {
            self.state.d.next = bit_cast::<32, 27>(self.seed.val()) | NEVER_ZERO;
        } else if self.shift.val() && self.random_bit.val() {
            self.state.d.next = (self.state.q.val() << 1) ^ POLYNOMIAL;
        } else if self.shift.val() {
            self.state.d.next = self.state.q.val() << 1;
        }
    }
}
